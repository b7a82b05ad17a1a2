"""What people do in Discord: commands, autocomplete, clicks, menus and modals."""

from collections.abc import Mapping
from typing import Any

from simcord import interactions
from simcord.backend import serializers
from simcord.enums import ComponentType, InteractionType

from bot.demo.discord_limits import LARGEST_FILE
from loopback.exchange import DEADLINE_SECONDS, Exchange, Reply
from loopback.gateway import Gateway
from loopback.messages import Json, Message
from loopback.payloads import command_data, modal_data
from loopback.wire import Call
from loopback.world import World


def _message_of(on: Message | Reply) -> Message:
    message = on.message if isinstance(on, Reply) else on
    if message is None:
        raise LookupError("That reply has no message to click on.")
    return message


class Driver:
    """Sends interactions. Each method sends at once and returns an `Exchange`, so any number can overlap."""

    def __init__(self, world: World, gateway: Gateway) -> None:
        self.world = world
        self.gateway = gateway
        self._exchanges: dict[str, Exchange] = {}
        self._waiting: list[Exchange] = []

    def slash(self, user: int, channel: int, name: str, /, **options: Any) -> Exchange:
        """Run a command. Give a user option as an id, and a file as `(filename, bytes)`."""
        data = command_data(self.world, channel, name, options)
        return self._send(InteractionType.APPLICATION_COMMAND, user, channel, data)

    def autocomplete(
        self, user: int, channel: int, name: str, option: str, typed: str, /, **filled: Any
    ) -> Exchange:
        """Type into one option of a command."""
        data = command_data(self.world, channel, name, filled | {option: typed}, focused=option)
        return self._send(InteractionType.APPLICATION_COMMAND_AUTOCOMPLETE, user, channel, data)

    def click(
        self, user: int, on: Message | Reply, label: str | None = None, *, custom_id: str | None = None
    ) -> Exchange:
        """Click a button or an option as it was when the message was read, or send any custom id."""
        message = _message_of(on)
        if custom_id is None:
            if label is None or label not in message.offers:
                raise LookupError(f"No button {label!r} among {list(message.offers)} on: {message.text}")
            if label not in message.buttons:
                return self.choose(user, message, label)
            custom_id = message.buttons[label]
        data = {"custom_id": custom_id, "component_type": ComponentType.BUTTON}
        return self._send(InteractionType.MESSAGE_COMPONENT, user, message.channel, data, message.id)

    def choose(self, user: int, on: Message | Reply, *labels: str) -> Exchange:
        """Choose options, by label, in the first menu that has them all."""
        message = _message_of(on)
        for custom_id, options in message.menus.items():
            if options.keys() >= set(labels):
                values = [options[label] for label in labels]
                data = {
                    "custom_id": custom_id,
                    "component_type": ComponentType.STRING_SELECT,
                    "values": values,
                }
                return self._send(InteractionType.MESSAGE_COMPONENT, user, message.channel, data, message.id)
        raise LookupError(f"No menu has {labels} among {message.menus} on: {message.text}")

    def submit_modal(self, shown: Reply, values: Mapping[str, str | tuple[str, bytes]]) -> Exchange:
        """Submit a modal as the user who was shown it, with values by label or custom id."""
        if shown.modal is None:
            raise LookupError(f"That reply is no modal: {shown.text}")
        opener = shown.interaction
        data = modal_data(self.world, opener.channel_id, shown.modal, values)
        return self._send(
            InteractionType.MODAL_SUBMIT, opener.user_id, opener.channel_id, data, opener.source_message_id
        )

    def resend(self, exchange: Exchange) -> Exchange:
        """Deliver an interaction again with the same id, and a new deadline. It still takes one response."""
        exchange.interaction.initial_response_deadline = self.world.backend.iso_after(DEADLINE_SECONDS)
        self.gateway.publish("INTERACTION_CREATE", exchange.payload, exchange.mark_sent)
        return exchange

    def attribute(self, call: Call) -> Exchange | None:
        """Count a request against whoever may be waiting on it, and return the exchange that it answers."""
        if call.interaction_token:
            exchange = self._exchanges.get(call.interaction_token)
            if exchange:
                exchange.count_request()
            return exchange
        self._waiting = [exchange for exchange in self._waiting if exchange.reply is None]
        for exchange in self._waiting:
            if call.channel in (None, exchange.interaction.channel_id):
                exchange.count_request()
        return None

    def _send(
        self, kind: InteractionType, user: int, channel: int, data: Json, source: int | None = None
    ) -> Exchange:
        backend = self.world.backend
        guild = backend.get_channel(channel).guild_id
        if guild is not None:
            self.world.join(guild, user)
        interaction, payload = interactions.base_payload(
            backend, type=kind, channel_id=channel, guild_id=guild, user_id=user, data=data
        )
        payload["attachment_size_limit"] = LARGEST_FILE
        if source is not None:
            interaction.source_message_id = source
            payload["message"] = serializers.message_payload(backend, backend.get_message(channel, source))
        exchange = self._exchanges[interaction.token] = Exchange(self.world, interaction, payload)
        self._waiting.append(exchange)
        return self.resend(exchange)
