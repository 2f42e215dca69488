import { setOf } from '../grouped.ts';

/** The types of `java.lang`, which need no import. Its exceptions and errors are in `JAVA_LANG_FAILURE`. */
const JAVA_LANG = setOf(
  `Appendable AutoCloseable Boolean Byte CharSequence Character Class ClassLoader ClassValue Cloneable
  Comparable Deprecated Double Enum Float FunctionalInterface IO InheritableThreadLocal Integer Iterable Long
  Math Module ModuleLayer Number Object Override Package Process ProcessBuilder ProcessHandle Readable Record
  Runnable Runtime RuntimePermission SafeVarargs ScopedValue SecurityManager Short StackTraceElement
  StackWalker StrictMath String StringBuffer StringBuilder SuppressWarnings System Thread ThreadDeath
  ThreadGroup ThreadLocal Throwable Void`,
);
const JAVA_LANG_FAILURE = new RegExp(
  `^(${`Arithmetic (Array|String)?IndexOutOfBounds ArrayStore Assertion Class(Cast|NotFound) CloneNotSupported
  Illegal(Access|Argument|Caller|MonitorState|State|ThreadState) Instantiation Internal Interrupted Linkage Match
  NegativeArraySize NoClassDefFound NoSuch(Field|Method) NullPointer NumberFormat OutOfMemory
  ReflectiveOperation Runtime Security StackOverflow TypeNotPresent UnsupportedOperation`.replace(
    /\s+/g,
    '|',
  )})?(Exception|Error)$`,
);

export function isInJavaLang(name: string): boolean {
  return JAVA_LANG.has(name) || JAVA_LANG_FAILURE.test(name);
}

/** Every type inherits these, as `name/parameters`. */
export const OBJECT_METHODS = setOf('clone/0 equals/1 finalize/0 hashCode/0 toString/0');

export const ENUM_METHODS = ['compareTo', 'getDeclaringClass', 'name', 'ordinal', 'valueOf', 'values'];

/** Supertypes from the JDK whose members are few enough to list, so that a type which extends them has no unknown members. */
export const KNOWN_SUPERTYPES = new Map<string, string[]>([
  ...['Object', 'Serializable', 'Cloneable', 'RandomAccess'].map((name): [string, string[]] => [name, []]),
  ['AutoCloseable', ['close']],
  ['Closeable', ['close']],
  ['Comparable', ['compareTo']],
  ['Iterable', ['iterator', 'forEach', 'spliterator']],
  ['Runnable', ['run']],
]);

/** Methods of the JDK and of common test libraries, which most files call on something. */
export const COMMON_METHODS = setOf(
  `accept add addAll append apply build call charAt clear close collect compare compareTo contains containsAll
  containsKey create endsWith entrySet equals equalsIgnoreCase execute filter findFirst flatMap flush forEach
  format get getAnnotation getBody getBytes getCause getClass getConstructor getField getFirst getId getInstance
  getInt getKey getLast getLong getMessage getMethod getModifiers getName getOrDefault getParent getPath
  getProperty getResource getSimpleName getStatus getString getTime getType getValue hasNext hasSize hashCode
  ifPresent indexOf intValue invoke isBlank isEmpty isEqualTo isFalse isNotEmpty isNotNull isNull isPresent isTrue
  iterator join keySet length longValue map matches newInstance next of orElse orElseThrow parse put putAll read
  remove removeAll replace replaceAll run set setAccessible setName setValue size sort split start startsWith
  stream substring test toArray toByteArray toList toLowerCase toString toUpperCase trim valueOf values write`,
);
