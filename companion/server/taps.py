"""Answers a tap without Flask, whose routing, contexts and hooks would be a fifth of its cost."""

import logging

from companion.engine.errors import Refusal
from companion.server.exchange import Asked, Reply, error_reply, json_reply
from companion.web import guards
from companion.web.api import taps
from companion.web.services import Services


def answer_tap(services: Services, table_id: str, asked: Asked, body: bytes) -> Reply:
    try:
        guards.refuse_other_sites(asked.headers, services.settings.public_url)
        return json_reply(taps.take(services, asked.visitor(services, table_id), asked.query, body))
    except Refusal as refusal:
        return error_reply(refusal.status, refusal.message, refusal.errors)
    except Exception:
        logging.getLogger(__name__).exception("A tap failed")
        return error_reply(500, guards.EXPLANATIONS[500], {})
