"""Says why a broker can't be used, and what to do about it."""

import socket
import ssl

from honor_net.address import PASSWORD_VARIABLE, Address
from honor_net.errors import BrokerError, PasswordError, RefusalError

_ASK_FOR_ACCESS = "Ask its owner to allow reading and writing under honor/#."
# OpenSSL's numbers for what is wrong with a certificate.
_OUT_OF_DATE = (9, 10)
_FOR_ANOTHER_NAME = (62, 64)
_UNKNOWN_AUTHORITY = (2, 7, 18, 19, 20, 21)
_FAILS_STRICT_CHECKS = range(78, 95)
# MQTT's "bad user name or password" and "not authorised", as paho numbers them.
_TURNED_AWAY = (134, 135)


def explain(address: Address, error: BaseException) -> BrokerError:
    from honor_net.mqtt.connection import SubscriptionRefusedError

    broker = f"The broker at {address.place}"
    if getattr(getattr(error, "rc", None), "value", None) in _TURNED_AWAY:
        return _turned_away(address)
    if isinstance(error, SubscriptionRefusedError):
        return RefusalError(
            f"{broker} does not let you onto the table's topic.", advice=_ASK_FOR_ACCESS
        )
    if isinstance(error, ssl.SSLCertVerificationError):
        return _untrusted(address, error)
    advice = "Check that the host's game is still open and that their firewall allows this port."
    if isinstance(error, socket.gaierror):
        reason, advice = "no such host", "Check its spelling, and that you are online."
    elif isinstance(error, TimeoutError):
        reason = "no answer"
    elif isinstance(error, ConnectionRefusedError):
        reason = "connection refused"
    elif isinstance(error, OSError) and not isinstance(error, ssl.SSLError | ConnectionError):
        reason = (error.strerror or "network error").lower()
    else:
        reason = f"it hung up, or does not speak {address.scheme}://"
        advice = "Check the scheme and the port. If they are right, it may be full: try later."
    if address.is_loopback:
        advice += " This address works on the host's machine only, or through an SSH tunnel."
    elif address.is_private:
        advice += " This address works on the host's network only."
    return BrokerError(f"Can't reach a broker at {address.place} ({reason}).", advice=advice)


def both_ports_failed(usual: BrokerError, fallback: Address) -> BrokerError:
    return BrokerError(
        f"{usual.cause} Its WebSocket port, {fallback.port}, failed too.",
        advice="Check that you are online. The broker may be down: try later, or host on another.",
    )


def _turned_away(address: Address) -> PasswordError:
    broker = f"The broker at {address.place}"
    if not address.user:
        return PasswordError(
            f"{broker} wants a user name and a password.",
            address,
            advice=f"Write USER@{address.place}, and put the password in {PASSWORD_VARIABLE}.",
        )
    cause = "refused the password" if address.password else "wants a password"
    return PasswordError(
        f"{broker} {cause} for {address.user}.",
        address,
        advice=f"Ask its owner for it, and type it at the prompt or put it in {PASSWORD_VARIABLE}.",
    )


def drops_messages(address: Address, hangs_up: bool) -> RefusalError:
    does = "hangs up on" if hangs_up else "drops"
    return RefusalError(
        f"The broker at {address.place} {does} the messages that you send.",
        advice=f"Its access list (ACL) is the likely cause. {_ASK_FOR_ACCESS}",
    )


def _untrusted(address: Address, error: ssl.SSLCertVerificationError) -> RefusalError:
    fault = "a certificate that can't be trusted"
    if error.verify_code in _OUT_OF_DATE:
        fault = "a certificate that is out of date"
        advice = "Check this machine's clock. If that is right, ask the broker's owner to renew it."
    elif error.verify_code in _FOR_ANOTHER_NAME:
        advice = "Check the address: it must be the name that the certificate was made for."
    elif error.verify_code in _FAILS_STRICT_CHECKS:
        advice = (
            "From 3.13, Python checks certificates more strictly. Ask the broker's owner to "
            "make the authority and the certificate again, as docs/hosting.md shows."
        )
    elif error.verify_code not in _UNKNOWN_AUTHORITY:
        advice = "Ask the broker's owner for a new certificate."
    elif address.cafile:
        advice = f"It is not from the authority in {address.cafile}. Ask its owner for that file."
    else:
        advice = "Check the address. If its owner runs their own authority, add --cafile FILE."
    return RefusalError(
        f"The broker at {address.place} has {fault} ({error.verify_message.rstrip('.')}).",
        advice=advice,
    )
