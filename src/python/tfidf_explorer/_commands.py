"""One method for each command. `_commands.pyi` spells them out for editors and type checkers."""

from collections.abc import Callable

from . import _keywords, _native


class Commands:
    def _ask(self, command: _native.Method, options: dict[str, object]) -> object:
        raise NotImplementedError


def _method_for(command: _native.Method) -> Callable[..., object]:
    def method(self: Commands, /, **options: object) -> object:
        return self._ask(command, options)

    method.__name__ = command.name
    method.__qualname__ = f"Corpus.{command.name}"
    method.__doc__ = f"{command.help}.{_keywords.described(command.keywords)}"
    method.__dict__["__signature__"] = _keywords.signature(command.keywords)
    return method


for _command in _native.commands():
    setattr(Commands, _command.name, _method_for(_command))
