import { normalisePythonName } from './lock.ts';

const wordsOf = (text: string): string[] => text.trim().split(/\s+/);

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
