"""The application for a hosting server, with rooms on: `gunicorn bpelab.wsgi:app`. Only `app` is public."""

from bpelab.web.app import create_app
from bpelab.web.server import raise_open_file_limit

raise_open_file_limit()
app = create_app(classroom=True)
