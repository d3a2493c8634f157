"""Ops, blocks and values.

A method reads its own pointer last, as converting an argument can run code that erases things.
"""

from __future__ import annotations

import ctypes
from collections.abc import Callable, Iterable, Iterator, Mapping, MutableMapping

from holm import _api as api
from holm._attributes import Attr, Type, entries, to_attr, to_name, to_type
from holm._context import Handle, encode, locked, text_of, to_list, to_str, write

MAX_REGIONS = 1 << 20


def _chain(first: int, following: Callable[[int], int]) -> Iterator[int]:
    while first:
        yield first
        first = following(first)


def _ops_in(root: int) -> list[int]:
    return list(_chain(root, lambda op: api.holm_walk_pre_next(op, root)))


def _blocks_of(op: int, region: int) -> list[int]:
    return list(_chain(api.holm_op_body(op, region), api.holm_block_next))


def _results_of(op: int) -> list[int]:
    return [api.holm_op_result(op, i) for i in range(api.holm_op_num_results(op))]


def _arguments_of(block: int) -> list[int]:
    return [api.holm_block_arg(block, i) for i in range(api.holm_block_num_args(block))]


def _uses_of(value: int) -> Iterator[int]:
    return _chain(api.holm_value_first_use(value), api.holm_use_next)


class Value(Handle):
    """A result of an op, or an argument of a block."""

    @locked
    def __repr__(self) -> str:
        return f"<holm.Value {self.type if self._address else '(stale)'}>"

    @property
    def type(self) -> Type:
        """Its type, which can be set."""
        with self._context.lock:
            return Type._at(self._context, api.holm_value_type(self._pointer))

    @type.setter
    def type(self, new: Type) -> None:
        with self._context.lock:
            pointer = to_type(self, new)
            api.holm_value_set_type(self._pointer, pointer)

    @property
    @locked
    def op(self) -> Op | None:
        """The op whose result it is, or None for an argument."""
        return Op._at_or_none(self._context, api.holm_value_op(self._pointer))

    @property
    @locked
    def index(self) -> int:
        """Its position among the results or the arguments."""
        return api.holm_value_index(self._pointer)

    @property
    @locked
    def uses(self) -> list[tuple[Op, int]]:
        """The ops that use it, each with the position of that operand."""
        return [
            (Op._at(self._context, api.holm_use_op(use)), api.holm_use_index(use))
            for use in _uses_of(self._pointer)
        ]

    @locked
    def replace_uses(self, replacement: Value) -> None:
        """Makes all that use this value use another."""
        if replacement is not self:
            api.holm_value_replace_uses(self._pointer, self._pointer_of(replacement, Value))


class Block(Handle):
    """Ops in order, with arguments."""

    @property
    @locked
    def parent(self) -> Op:
        """The op that holds it."""
        return Op._at(self._context, api.holm_block_parent(self._pointer))

    @property
    @locked
    def ops(self) -> list[Op]:
        """The ops directly in it."""
        first = api.holm_block_first(self._pointer)
        return [Op._at(self._context, op) for op in _chain(first, api.holm_op_next)]

    @property
    @locked
    def arguments(self) -> list[Value]:
        """Its arguments."""
        return [Value._at(self._context, value) for value in _arguments_of(self._pointer)]

    @locked
    def add_argument(self, type: Type | str) -> Value:
        """Adds an argument after the others."""
        pointer = to_type(self, type)
        loc = api.holm_op_loc(self.parent._pointer)
        return Value._at(self._context, api.holm_block_add_arg(self._pointer, pointer, loc))

    @locked
    def create_op(
        self,
        name: str,
        operands: Iterable[Value] = (),
        result_types: Iterable[Type | str] = (),
        attrs: Mapping[str, object] | None = None,
        *,
        num_regions: int = 0,
        before: Op | None = None,
    ) -> Op:
        """Adds an op at the end, or `before` one of this block, whose location it then takes."""
        if not 0 <= num_regions <= MAX_REGIONS:
            raise ValueError(f"an op cannot have {num_regions} regions")
        values = list(operands)
        spec = api.HolmOpSpec(
            name=encode(name),
            result_types=to_list([to_type(self, type) for type in result_types]),
            attrs=to_attr(self, dict(attrs or {})),
            operands=to_list([self._pointer_of(value, Value) for value in values]),
            num_regions=num_regions,
            loc=api.holm_op_loc(self._pointer_of(before or self.parent, Op)),
        )
        if before is None:
            op = api.holm_block_add_op(self._pointer, ctypes.byref(spec))
        elif before.block is self:
            op = api.holm_op_create_before(before._pointer, ctypes.byref(spec))
        else:
            raise ValueError(f"{before!r} is not in this block")
        return Op._at(self._context, self._context.check(op))


class Attrs(MutableMapping[str, Attr]):
    """The attributes of an op. A Python value can be stored in place of an Attr."""

    def __init__(self, op: Op) -> None:
        self._op = op
        self._context = op._context

    def _dictionary(self) -> int:
        return api.holm_op_attrs(self._op._pointer)

    def _store(self, name: str, attr: int) -> None:
        dictionary = api.holm_dict_with(self._dictionary(), to_name(name), attr)
        api.holm_op_set_attrs(self._op._pointer, dictionary)

    @locked
    def __getitem__(self, name: str) -> Attr:
        if attr := api.holm_dict_get(self._dictionary(), to_str(name)):
            return Attr._at(self._context, attr)
        raise KeyError(name)

    @locked
    def __setitem__(self, name: str, value: object) -> None:
        old = api.holm_dict_get(self._dictionary(), to_str(name))
        self._store(name, to_attr(self._op, value, old))

    @locked
    def __delitem__(self, name: str) -> None:
        if name not in self:
            raise KeyError(name)
        self._store(name, 0)

    @locked
    def __iter__(self) -> Iterator[str]:
        return iter(entries(self._context, self._dictionary()))

    @locked
    def __len__(self) -> int:
        return api.holm_dict_size(self._dictionary())

    def __repr__(self) -> str:
        return repr(dict(self))


class Op(Handle):
    """An op. Edits may leave a module invalid for a while: it is verified when it is next used."""

    @locked
    def __repr__(self) -> str:
        return f"<holm.Op {self.name if self._address else '(stale)'}>"

    @locked
    def __str__(self) -> str:
        pointer = self._pointer
        num_held = len(self._context.held)
        form = api.HOLM_PRINT_VERIFIED if self._context.is_valid() else api.HOLM_PRINT_GENERIC
        del self._context.held[num_held:]
        options = api.HolmPrintOptions(form | api.HOLM_PRINT_LOCAL)
        text = write(self._context, lambda sink: api.holm_write_text(pointer, options, sink))
        return text_of(text).rstrip()

    @property
    @locked
    def name(self) -> str:
        """Its full name, such as "tf.AddV2"."""
        return text_of(api.holm_op_name(self._pointer))

    @property
    def attrs(self) -> Attrs:
        """Its attributes, which can be changed as those of a dict."""
        return Attrs(self)

    @property
    @locked
    def operands(self) -> tuple[Value, ...]:
        """Its operands."""
        op = self._pointer
        count = api.holm_op_num_operands(op)
        return tuple(Value._at(self._context, api.holm_op_operand(op, i)) for i in range(count))

    @property
    @locked
    def results(self) -> tuple[Value, ...]:
        """Its results."""
        return tuple(Value._at(self._context, value) for value in _results_of(self._pointer))

    @property
    @locked
    def regions(self) -> list[list[Block]]:
        """The blocks of each of its regions."""
        return [
            [Block._at(self._context, block) for block in _blocks_of(self._pointer, region)]
            for region in range(api.holm_op_num_regions(self._pointer))
        ]

    @property
    @locked
    def block(self) -> Block | None:
        """The block that holds it."""
        return Block._at_or_none(self._context, api.holm_op_block(self._pointer))

    @property
    @locked
    def parent(self) -> Op | None:
        """The op that holds it."""
        return Op._at_or_none(self._context, api.holm_op_parent(self._pointer))

    @locked
    def walk(self, name: str | None = None) -> Iterator[Op]:
        """This op and all that are in it, outer ones first, or only those of one name.

        The loop may edit the module. It skips ops that it has erased, and those that it has made.
        """
        ops = [
            Op._at(self._context, op)
            for op in _ops_in(self._pointer)
            if name is None or text_of(api.holm_op_name(op)) == name
        ]
        return (op for op in ops if op._address)

    @locked
    def set_operands(self, values: Iterable[Value]) -> None:
        """Replaces all its operands."""
        pointers = [self._pointer_of(value, Value) for value in list(values)]
        api.holm_op_set_operands(self._pointer, to_list(pointers))

    @locked
    def add_block(self, region: int = 0) -> Block:
        """Adds an empty block at the end of a region."""
        if not 0 <= region < api.holm_op_num_regions(self._pointer):
            raise IndexError(f"{self!r} has no region #{region}")
        block = api.holm_region_add_block(api.holm_op_region(self._pointer, region))
        return Block._at(self._context, block)

    @locked
    def create_before(
        self,
        name: str,
        operands: Iterable[Value] = (),
        result_types: Iterable[Type | str] = (),
        attrs: Mapping[str, object] | None = None,
    ) -> Op:
        """Makes an op just before this one, with its location."""
        return self._home().create_op(name, operands, result_types, attrs, before=self)

    @locked
    def move_before(self, anchor: Op) -> None:
        """Puts it just before another op."""
        api.holm_op_move_before(self._pointer, self._check_move(anchor))

    @locked
    def move_after(self, anchor: Op) -> None:
        """Puts it just after another op."""
        api.holm_op_move_after(self._pointer, self._check_move(anchor))

    @locked
    def replace_with(self, values: Iterable[Value]) -> None:
        """Gives the uses of each result to the value at its position, and erases the op."""
        values = list(values)
        for value in values:
            self._pointer_of(value, Value)
        if len(values) != len(self.results):
            raise ValueError(f"{self!r} has {len(self.results)} results, not {len(values)}")
        for result, value in zip(self.results, values, strict=True):
            result.replace_uses(value)
        self.erase()

    @locked
    def erase(self) -> None:
        """Erases it with all that is in it. Nothing outside may use a value of those."""
        self._home()
        root = self._pointer
        ops = set(_ops_in(root))
        blocks = [
            block
            for op in ops
            for region in range(api.holm_op_num_regions(op))
            for block in _blocks_of(op, region)
        ]
        values = [value for op in ops for value in _results_of(op)]
        values += [value for block in blocks for value in _arguments_of(block)]
        if any(api.holm_use_op(use) not in ops for value in values for use in _uses_of(value)):
            raise ValueError(f"{self!r} cannot be erased while a value of it is used")
        for kind, pointers in ((Op, ops), (Block, blocks), (Value, values)):
            for pointer in pointers:
                self._context.forget(kind, pointer)
        api.holm_op_erase(root)

    def _home(self) -> Block:
        if block := self.block:
            return block
        raise ValueError("the module itself is in no block")

    def _check_move(self, anchor: Op) -> int:
        pointer = self._pointer_of(anchor, Op)
        if self._pointer in _chain(pointer, api.holm_op_parent):
            raise ValueError("an op cannot move next to itself, or into itself")
        if anchor._home() is not self._home() and api.holm_op_num_successors(self._pointer):
            raise ValueError("a branch cannot leave its block")
        return pointer
