"""What the screen shows so that a class can join: the code, the address and its QR code."""

from urllib.parse import urlsplit

from bpelab._errors import InputError
from bpelab.classroom.network import is_loopback
from bpelab.protocol.answers import Invitation


def invitation(code: str, page_address: str, lan_address: str) -> Invitation:
    """The presenter's own address serves everyone, unless it is localhost."""
    # Imported here, since only a presenter needs it.
    import segno

    try:
        is_local = is_loopback(urlsplit(page_address).hostname or "")
        address = (lan_address if is_local and lan_address else page_address) + code
        rows = segno.make_qr(address, error="m").matrix
    except ValueError:
        raise InputError("This page's address cannot be put into a QR code.") from None
    qr = ["".join(map(str, row)) for row in rows]
    return Invitation(code, address, bool(lan_address) or not is_local, qr)
