"""The application for a hosting server, with rooms on: `gunicorn bpelab.wsgi:app`. Only `app` is public."""

from bpelab.server.app import create_app
from bpelab.server.process import prepare_process

prepare_process()
app = create_app(classroom=True)
