import { isType } from '../file-symbols.ts';
import type { Language } from '../language.ts';

/** Members of .NET's own types, which most files use on something. */
const COMMON_MEMBERS =
  /^(Add(Range)?|All|Any|Append(Line)?|As(Span|Enumerable)|Clear|Contains(Key)?|CopyTo|Count|Create|Dispose(Async)?|Empty|Equals|(First|Last|Single)(OrDefault)?|ForEach|Format|Get(Enumerator|HashCode|Type|Value(OrDefault)?)|HasValue|IndexOf|Invoke|IsEmpty|IsNullOr\w+|Keys?|Length|Message|MoveNext|Name|(Try)?Parse|Read|Remove|Select|(Starts|Ends)With|To(Array|Dictionary|HashSet|List|String)|TryAdd|TryGetValue|Values?|Where|Write(Line)?)$/;

export const csharp: Language = {
  id: 'csharp',
  family: 'csharp',
  version: 3,
  extensions: ['.cs'],
  unparsedUsers: /\.(cshtml|razor|aspx|fs|vb)$/,
  loadExtractor: async () => (await import('./reader.ts')).extractor,
  isTestFile: (path) => /(^|\/)[\w.]*(Tests|Specs)\//.test(path),
  accepts: (definition, usage) =>
    usage === 'call' || (usage === 'type' ? isType(definition) : definition.kind !== 'constructor'),
  isCommonplace: ({ name }) => COMMON_MEMBERS.test(name),
  implicitMembers: true,
  hasOverloads: true,
  // An `#if` may stand anywhere, even in the middle of an expression.
  unreliableGrammar: true,
};
