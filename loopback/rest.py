"""Discord's REST API: simcord's routes, and the rules of the real service that simcord leaves out."""

from collections import Counter, deque
from dataclasses import dataclass, field
from typing import Any

from discord import Permissions
from simcord.backend.errors import BackendError

from bot.demo.simulator import dispatch
from loopback.wire import Call
from loopback.world import World


class RateLimited(BackendError):
    """A 429, which tells the bot how long to wait."""

    def __init__(self, retry_after: float, *, is_global: bool) -> None:
        super().__init__(429, 0, "You are being rate limited.")
        self._details = {"retry_after": retry_after, "global": is_global}

    def to_json(self) -> dict[str, Any]:
        """Return the body of the response."""
        return super().to_json() | self._details


@dataclass(frozen=True, slots=True)
class Request:
    """A request about a channel, as it was sent. The message that it made may have been edited since."""

    at: float
    channel: int
    interaction: int | None
    action: str
    """The method, and the last part of the path."""
    status: int
    fault: str | None
    nonce: str | None
    text: str
    posted: bool
    """Whether it added a channel post. A repeated nonce succeeds and adds none."""

    def __str__(self) -> str:
        """Describe it on one line."""
        about = f"interaction {self.interaction}" if self.interaction else f"nonce {self.nonce}"
        outcome = [str(self.status), self.fault, "posted" if self.posted else None]
        return f"{self.at:.3f} {self.action}, {about}: {' '.join(filter(None, outcome))} {self.text[:90]!r}"


@dataclass(slots=True)
class Traffic:
    """Counts of the bot's requests. Interaction replies are counted apart, as Discord exempts them."""

    statuses: Counter[int] = field(default_factory=Counter)
    """Requests other than replies, by HTTP status; 0 is a dropped connection."""
    reply_statuses: Counter[int] = field(default_factory=Counter)
    post_times: list[float] = field(default_factory=list)
    """When each stored channel post arrived, by `time.perf_counter`."""
    requests: list[Request] = field(default_factory=list)
    deduplicated: int = 0
    command_syncs: int = 0


class Rest:
    """Answers one call at a time, or raises the error that Discord would send."""

    def __init__(self, world: World, token: str, gateway_url: str, rate_limit: int | None) -> None:
        self.traffic = Traffic()
        self.rate_limit = rate_limit
        """Requests allowed in any one second, from all processes together; None for no limit."""
        self.nonce_seconds = 120.0
        self._world = world
        self._backend = world.backend
        self._token = token
        self._gateway_url = gateway_url
        self._last_second: deque[float] = deque()
        self._posts_by_nonce: dict[tuple[int, str], tuple[float, Any]] = {}

    def answer(self, call: Call) -> Any:
        """Return the JSON body of a successful response, or None for an empty one."""
        if call.interaction_token:
            return self._dispatch(call)
        if call.authorization != f"Bot {self._token}":
            raise BackendError(401, 0, "401: Unauthorized")
        self._enforce_rate_limit(call.arrived_at)
        if call.path == "/gateway/bot":
            limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
            return {"url": self._gateway_url, "shards": 1, "session_start_limit": limit}
        self._require_membership(call)
        if call.channel is not None and call.is_post:
            return self._post(call, call.channel)
        if call.channel is not None and call.method == "PATCH":
            thread = self._backend.get_channel(call.channel).thread_metadata
            if thread and thread.archived and "/messages/" in call.path:
                raise BackendError(400, 50083, "Thread is archived")
        if call.method == "PUT" and call.path.endswith("/commands"):
            self.traffic.command_syncs += 1
        return self._dispatch(call)

    def _require_membership(self, call: Call) -> None:
        match call.path.split("/"):
            case ["", "guilds", guild, *_] if not self._world.has_bot(int(guild)):
                raise BackendError(404, 10004, "Unknown Guild")
            case ["", "channels", channel, *_]:
                server = self._backend.get_channel(int(channel)).guild_id
                if server is not None and not self._world.has_bot(server):
                    raise BackendError(403, 50001, "Missing Access")

    def _enforce_rate_limit(self, now: float) -> None:
        if self.rate_limit is None:
            return
        while self._last_second and self._last_second[0] <= now - 1:
            self._last_second.popleft()
        if len(self._last_second) >= self.rate_limit:
            raise RateLimited(self._last_second[0] + 1 - now, is_global=True)
        self._last_second.append(now)

    def _post(self, call: Call, channel: int) -> Any:
        nonce = str(call.body.get("nonce", ""))
        if len(nonce) > 25:
            raise BackendError(400, 50035, "Invalid Form Body: a nonce has at most 25 characters")
        self._admit_post(call, channel)
        if call.body.get("enforce_nonce") and (earlier := self._posts_by_nonce.get((channel, nonce))):
            posted_at, message = earlier
            if call.arrived_at - posted_at < self.nonce_seconds:
                self.traffic.deduplicated += 1
                return message
        message = self._dispatch(call)
        self.traffic.post_times.append(call.arrived_at)
        if nonce:
            message["nonce"] = self._world.nonces[int(message["id"])] = nonce
            self._posts_by_nonce[channel, nonce] = call.arrived_at, message
        return message

    def _admit_post(self, call: Call, channel_id: int) -> None:
        """Refuse a post for want of a permission or for a lock, or else wake an archived thread.

        Without Embed Links, a post that has other content succeeds and loses its embeds.
        """
        channel = self._backend.get_channel(channel_id)
        if channel.guild_id is None:
            if self._world.closed_to_direct.intersection(channel.recipient_ids):
                raise BackendError(403, 50007, "Cannot send messages to this user")
            return
        bot = self._backend.bot_user.id
        needed = ["send_messages_in_threads" if channel.is_thread else "send_messages"]
        if call.body.get("embeds") and not any(map(call.body.get, ("content", "components"))):
            needed.append("embed_links")
        elif not Permissions(
            self._backend.compute_permissions(channel.guild_id, bot, channel_id)
        ).embed_links:
            call.body.pop("embeds", None)
        if call.files:
            needed.append("attach_files")
        self._backend.require_permissions(channel.guild_id, bot, channel_id, *needed)
        thread = channel.thread_metadata
        if thread and thread.locked:
            raise BackendError(403, 160005, "Thread is locked")
        if thread and thread.archived:
            self._world.set_thread(channel_id, archived=False)

    def _dispatch(self, call: Call) -> Any:
        # simcord logs every request for its own test reports, which a long run cannot afford.
        self._backend.http_requests.clear()
        return dispatch(
            self._backend, call.method, call.path, json=call.body, params=call.params, files=call.files
        )
