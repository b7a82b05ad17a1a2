"""Which harm model a party's rules call for."""

from bot.rules.context.exhaustion import ExhaustionHarm
from bot.rules.context.harm_model import HarmModel
from bot.rules.context.subdual import SubdualHarm
from bot.rules.rulebook import Rulebook


def harm_model(rules: Rulebook) -> HarmModel:
    return ExhaustionHarm(rules, rules.exhaustion) if rules.exhaustion else SubdualHarm(rules.tables)
