"""The certificates of the phones' HTTPS page. Each is self-signed, names one address, and is made at its first use.

They are kept, because a browser that has accepted one does not warn of it again for a while.
"""

import os
import ssl
import tempfile
import threading
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from ipaddress import IPv4Address
from pathlib import Path

# Apple refuses a smaller key, and a life of over 825 days.
_KEY_BITS, _LIFE = 2048, timedelta(days=800)
_MARGIN = timedelta(days=2)  # for a phone's wrong clock, and for a long evening


class Certificates:
    """With no folder, or one that cannot be written, a certificate lasts until the program ends."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        self._contexts: dict[str, ssl.SSLContext] = {}
        self._lock = threading.Lock()

    def context_for(self, address: str) -> ssl.SSLContext:
        """Making a key takes a moment, so this is not for the server's thread."""
        with self._lock:
            if address not in self._contexts:
                self._contexts[address] = self._context(IPv4Address(address))
            return self._contexts[address]

    def _context(self, address: IPv4Address) -> ssl.SSLContext:
        if self._folder:
            with suppress(OSError):
                return _kept_in(self._folder, address)
        with tempfile.TemporaryDirectory() as scratch:  # `ssl` reads only files
            return _kept_in(Path(scratch), address)


def _kept_in(folder: Path, address: IPv4Address) -> ssl.SSLContext:
    from cryptography import x509  # slow, and most evenings never need it

    file, now = folder / f"{address}.pem", datetime.now(UTC)
    with suppress(OSError, ValueError):
        kept = x509.load_pem_x509_certificate(file.read_bytes())
        if kept.not_valid_before_utc < now < kept.not_valid_after_utc - _MARGIN:
            return _loaded(file)
    folder.mkdir(0o700, parents=True, exist_ok=True)
    handle, fresh = tempfile.mkstemp(dir=folder)  # only its owner can read it
    with os.fdopen(handle, "wb") as stream:
        stream.write(_key_and_certificate(address, now))
    return _loaded(Path(fresh).replace(file))


def _loaded(file: Path) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(file, password="")  # or OpenSSL might ask for one at the terminal
    return context


def _key_and_certificate(address: IPv4Address, now: datetime) -> bytes:
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import rsa
    from cryptography.x509.oid import ExtendedKeyUsageOID

    key = rsa.generate_private_key(65537, _KEY_BITS)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, f"voice-host at {address}")])
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        .not_valid_before(now - _MARGIN)
        .not_valid_after(now + _LIFE)
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(address)]), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return private + certificate.public_bytes(pem)
