"""Every legal entry that a peer knows, and the best chain through them.

The best chain's rank only ever rises, so a peer's tip never returns to an entry for which it has
already signed a child. The one exception is when a proof of cheating voids an entry.
"""

from honor_net.errors import IllegalEntryError
from honor_net.log.referee import admit, charges_in
from honor_net.log.state import Node, TableState
from honor_net.steps import Step
from honor_net.wire.entries import Away, Entry
from honor_net.wire.limits import MAX_ENTRIES, MAX_LOG_BYTES


class Log:
    def __init__(self) -> None:
        self.chain: list[Node] = []
        self.steps: list[Step] = []
        self.nodes: dict[bytes, Node] = {}
        self.undone: list[Node] = []
        """Entries that have left the chain, until the owner of the log clears this list."""
        self._children: dict[tuple[bytes, bytes], Entry] = {}
        self._void: set[bytes] = set()
        self._bytes = 0

    @property
    def tip(self) -> Node:
        return self.chain[-1]

    @property
    def state(self) -> TableState:
        return self.chain[-1].state

    def holds(self, node: Node) -> bool:
        """Whether the node is on the best chain."""
        number = node.entry.number
        return number < len(self.chain) and self.chain[number] is node

    def child(self, parent: bytes, author: bytes) -> Entry | None:
        """The first entry that this author was seen to sign on this parent."""
        return self._children.get((parent, author))

    def check(self, entry: Entry) -> Node:
        """The entry as a node, not yet added, or `IllegalEntryError`."""
        if entry.hash in self._void:
            raise IllegalEntryError("it leaves out a guess that its author had answered")
        if self.chain and entry.parent not in self.nodes:
            raise IllegalEntryError("it does not follow any earlier entry")
        return admit(self.nodes.get(entry.parent), entry)

    def add(self, node: Node) -> None:
        entry = node.entry
        self.nodes[entry.hash] = node
        self._children.setdefault((entry.parent, entry.author), entry)
        self._bytes += len(entry.raw)
        if not self.chain or node.parent is self.tip or node.rank > self.tip.rank:
            self._adopt(node)
        if isinstance(entry.body, Away) and node.parent:
            for charge in charges_in(entry.body, node.parent):
                if charge.voids:
                    self.void(charge.voids)
        if len(self.nodes) > 2 * MAX_ENTRIES or self._bytes > 2 * MAX_LOG_BYTES:
            self._forget_branches()

    def void(self, entry_hash: bytes) -> None:
        """Refuse this entry and all that follows it, now and later."""
        self._void.add(entry_hash)
        if entry_hash not in self.nodes:
            return
        dropped = {entry_hash}
        for key, node in self.nodes.items():
            if node.entry.parent in dropped:
                dropped.add(key)
        self.nodes = {key: node for key, node in self.nodes.items() if key not in dropped}
        self._adopt(max(self.nodes.values(), key=lambda node: node.rank))

    def _adopt(self, tip: Node) -> None:
        branch = []
        fork: Node | None = tip
        while fork and not self.holds(fork):
            branch.append(fork)
            fork = fork.parent
        while self.chain and self.tip is not fork:
            self.undone.append(self.chain.pop())
            if self.undone[-1].step:
                self.steps.pop()
        for node in reversed(branch):
            self.chain.append(node)
            if node.step:
                self.steps.append(node.step)

    def _forget_branches(self) -> None:
        self.nodes = {node.entry.hash: node for node in self.chain}
        self._children = {(n.entry.parent, n.entry.author): n.entry for n in self.chain}
        self._bytes = self.tip.size
