import { normalisePythonName } from './lock.ts';

const wordsOf = (text: string): string[] => text.trim().split(/\s+/);

/** The standard library of any Python 3, the best-known modules of Python 2, and what comes with pip. */
export const PYTHON_OWN_MODULES: ReadonlySet<string> = new Set(
  wordsOf(`abc aifc annotationlib antigravity argparse array ast asynchat asyncio asyncore atexit audioop base64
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
  urlparse xmlrpclib pip pkg_resources setuptools`),
);

/** `module:package`, where the one cannot be told from the other's name. */
const PACKAGES_BY_MODULE = Map.groupBy(
  wordsOf(`PIL:pillow bs4:beautifulsoup4 cv2:opencv sklearn:scikit-learn skimage:scikit-image skopt:scikit-optimize
  attr:attrs Crypto:pycryptodome Cryptodome:pycryptodomex MySQLdb:mysqlclient fitz:pymupdf git:gitpython
  bson:pymongo gridfs:pymongo grpc:grpcio grpc_tools:grpcio-tools grpc_status:grpcio-status
  google:protobuf googleapiclient:google-api-python-client rest_framework:djangorestframework
  rest_framework_simplejwt:djangorestframework-simplejwt django_filters:django-filter
  mpl_toolkits:matplotlib pylab:matplotlib win32api:pywin32 win32com:pywin32 win32con:pywin32
  win32file:pywin32 win32gui:pywin32 pythoncom:pywin32 pywintypes:pywin32 gi:pygobject osgeo:gdal
  Bio:biopython dns:dnspython wx:wxpython websocket:websocket-client markdown_it:markdown-it-py
  Levenshtein:python-levenshtein IPython:jupyter xdist:pytest-xdist z3:z3-solver pwn:pwntools tvm:apache-
  tvm pydispatch:pydispatcher past:future jaxlib:jax cpuinfo:py-cpuinfo elftools:pyelftools
  opensearchpy:opensearch-py umap:umap-learn imblearn:imbalanced-learn community:python-louvain
  Xlib:python-xlib OpenGL:pyopengl odf:odfpy
  uuid_extensions:uuid7 AppKit:pyobjc Foundation:pyobjc objc:pyobjc`).map((pair) => pair.split(':')),
  ([module]) => module,
);

/** `package:modules`, for the packages whose own dependencies are commonly imported without being declared. */
const BROUGHT_ALONG = new Map(
  wordsOf(`flask:werkzeug,jinja2,click,itsdangerous,markupsafe fastapi:starlette,pydantic,anyio
  pydantic:pydantic_core,annotated_types boto3:botocore requests:urllib3,certifi,idna
  httpx:httpcore,anyio,certifi,h11 pandas:numpy,dateutil,pytz scipy:numpy matplotlib:numpy,PIL scikit-
  learn:numpy,scipy,joblib django:asgiref,sqlparse celery:kombu pytest:pluggy,packaging
  sphinx:docutils,jinja2,pygments jinja2:markupsafe aiohttp:yarl,multidict typer:click,rich flask-
  sqlalchemy:sqlalchemy sqlmodel:sqlalchemy,pydantic flask-wtf:wtforms tensorflow:keras,numpy
  langchain:langchain_core,pydantic openai:httpx,pydantic
  anyio:sniffio trio:sniffio`).map((entry) => [entry.split(':')[0], entry.split(/[:,]/).slice(1)]),
);

const squeezed = (name: string): string => name.replace(/[-_.]|\d+$/g, '').toLowerCase();

/** Whether a package may be the one that has this top-level module. It errs towards yes. */
export function mayHoldModule(packageName: string, module: string): boolean {
  if (PACKAGES_BY_MODULE.get(module)?.some(([, known = '']) => packageName.startsWith(known))) return true;
  const wanted = squeezed(module);
  const parts = normalisePythonName(packageName).split('-');
  // Any run of its parts: `python-dateutil` has `dateutil`, and `django-cors-headers` has `corsheaders`.
  const runs = parts.flatMap((_, start) =>
    parts.slice(start).map((_part, length) => squeezed(parts.slice(start, start + length + 1).join(''))),
  );
  const withoutPy = (name: string): string => name.replace(/^py(thon)?|py(thon)?$/g, '');
  return runs.some(
    (run) => run === wanted || (withoutPy(run) !== '' && withoutPy(run) === withoutPy(wanted)),
  );
}

export function bringsAlong(packageName: string, module: string): boolean {
  return module === 'typing_extensions' || (BROUGHT_ALONG.get(packageName)?.includes(module) ?? false);
}
