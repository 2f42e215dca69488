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

/** The standard library of any Python 3, the best-known modules of Python 2, and what comes with pip. */
export const PYTHON_OWN_MODULES =
  setOf(`abc aifc annotationlib antigravity argparse array ast asynchat asyncio asyncore atexit audioop base64
  bdb binascii binhex bisect builtins bz2 cProfile calendar cgi cgitb chunk cmath cmd code codecs codeop
  collections colorsys compileall compression concurrent configparser contextlib contextvars copy copyreg
  crypt csv ctypes curses dataclasses datetime dbm decimal difflib dis distutils doctest dummy_threading
  email encodings ensurepip enum errno faulthandler fcntl filecmp fileinput fnmatch formatter fractions
  ftplib functools gc genericpath getopt getpass gettext glob graphlib grp gzip hashlib heapq hmac html
  http idlelib imaplib imghdr imp importlib inspect io ipaddress itertools json keyword lib2to3 linecache
  locale logging lzma macpath mailbox mailcap marshal math mimetypes mmap modulefinder msilib msvcrt
  multiprocessing netrc nis nntplib nt ntpath nturl2path numbers opcode operator optparse os ossaudiodev
  parser pathlib pdb pickle pickletools pipes pkgutil platform plistlib poplib posix posixpath pprint
  profile profiling pstats pty pwd py_compile pyclbr pydoc pydoc_data pyexpat queue quopri random re
  readline reprlib resource rlcompleter runpy sched secrets select selectors shelve shlex shutil signal
  site smtpd smtplib sndhdr socket socketserver spwd sqlite3 sre_compile sre_constants sre_parse ssl stat
  statistics string stringprep struct subprocess sunau symbol symtable sys sysconfig syslog tabnanny
  tarfile telnetlib tempfile termios test textwrap this threading time timeit tkinter token tokenize
  tomllib trace traceback tracemalloc tty turtle turtledemo types typing unicodedata unittest urllib uu
  uuid venv warnings wave weakref webbrowser winreg winsound wsgiref xdrlib xml xmlrpc zipapp zipfile
  zipimport zlib zoneinfo BaseHTTPServer ConfigParser Cookie HTMLParser Queue SimpleHTTPServer
  SocketServer StringIO Tkinter cPickle cStringIO commands cookielib htmlentitydefs httplib thread urllib2
  urlparse xmlrpclib pip pkg_resources setuptools`);
