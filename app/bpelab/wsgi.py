"""The application for a hosting server, with rooms on: `gunicorn bpelab.wsgi:app`. Only `app` is public."""

from bpelab.web.app import create_app
from bpelab.web.process import prepare_process

prepare_process()
app = create_app(classroom=True)
