import { setOf } from '../grouped.ts';

/** Python 2's are among them, since code that supports both may define and then drop its own. */
export const BUILT_INS = setOf(
  `ArithmeticError AssertionError AttributeError BaseException BaseExceptionGroup BlockingIOError
  BrokenPipeError BufferError BytesWarning ChildProcessError ConnectionAbortedError ConnectionError
  ConnectionRefusedError ConnectionResetError DeprecationWarning EOFError Ellipsis EncodingWarning
  EnvironmentError Exception ExceptionGroup False FileExistsError FileNotFoundError FloatingPointError
  FutureWarning GeneratorExit IOError ImportError ImportWarning IndentationError IndexError
  InterruptedError IsADirectoryError KeyError KeyboardInterrupt LookupError MemoryError
  ModuleNotFoundError NameError None NotADirectoryError NotImplemented NotImplementedError OSError
  OverflowError PendingDeprecationWarning PermissionError ProcessLookupError PythonFinalizationError
  RecursionError ReferenceError ResourceWarning RuntimeError RuntimeWarning StopAsyncIteration
  StopIteration SyntaxError SyntaxWarning SystemError SystemExit TabError TimeoutError True TypeError
  UnboundLocalError UnicodeDecodeError UnicodeEncodeError UnicodeError UnicodeTranslateError
  UnicodeWarning UserWarning ValueError Warning WindowsError ZeroDivisionError abs aiter all anext any
  ascii basestring bin bool breakpoint bytearray bytes callable chr classmethod cmp compile complex
  copyright credits delattr dict dir divmod enumerate eval exec execfile exit file filter float format
  frozenset getattr globals hasattr hash help hex id input int isinstance issubclass iter len license
  list locals long map max memoryview min next object oct open ord pow print property quit range
  raw_input reduce repr reversed round set setattr slice sorted staticmethod str sum super tuple type
  unichr unicode vars xrange zip`,
);

/** What every class has from `object`. */
export const OBJECT_MEMBERS = setOf(
  `__class__ __delattr__ __dict__ __dir__ __doc__ __eq__ __format__ __ge__ __getattribute__ __getstate__
  __gt__ __hash__ __init__ __init_subclass__ __le__ __lt__ __module__ __name__ __ne__ __new__ __qualname__
  __reduce__ __reduce_ex__ __repr__ __setattr__ __sizeof__ __str__`,
);

/** Those that projects carry a copy of, until they drop the versions of Python that lack them. */
export const STANDARD_MODULES = setOf(
  `argparse asyncio configparser contextvars dataclasses enum graphlib importlib ipaddress json pathlib
  secrets selectors statistics tomllib typing zoneinfo`,
);

/** Those of pytest itself and of its most used plugins. */
export const PYTEST_FIXTURES = setOf(
  `cache capfd capfdbinary caplog capsys capsysbinary doctest_namespace monkeypatch pytestconfig pytester
  record_property recwarn request subtests testdir tmp_path tmp_path_factory tmpdir tmpdir_factory
  anyio_backend benchmark event_loop mocker`,
);
