import { setOf } from '../grouped.ts';

export const STANDARD_CRATES = setOf('std core alloc proc_macro test');

export const PRELUDE = setOf(`
  AsMut AsRef AsyncFn AsyncFnMut AsyncFnOnce Box Clone Copy Default DoubleEndedIterator Drop Eq Err ExactSizeIterator
  Extend Fn FnMut FnOnce From FromIterator Future Into IntoFuture IntoIterator Iterator None Ok Option Ord PartialEq
  PartialOrd Result Send Sized Some String Sync ToOwned ToString TryFrom TryInto Unpin Vec
  align_of align_of_val drop size_of size_of_val
  bool char f32 f64 i8 i16 i32 i64 i128 isize str u8 u16 u32 u64 u128 usize`);

export const STANDARD_MACROS = setOf(`
  assert assert_eq assert_ne cfg cfg_select column compile_error concat dbg debug_assert debug_assert_eq
  debug_assert_ne env eprint eprintln file format format_args include include_bytes include_str line matches
  module_path option_env panic print println stringify thread_local todo try unimplemented unreachable vec write
  writeln`);

/** Library macros that take ordinary expressions. */
export const EXPRESSION_MACROS = setOf(
  'anyhow bail debug ensure error info json log ready smallvec trace warn',
);

/** Library macros that define no name beyond those written inside them. */
export const PLAIN_MACROS = setOf(`
  assert assert_eq_size assert_impl_all bitflags cfg_if cfg_select compile_error const_assert criterion_group
  criterion_main doc_comment doctest lazy_static pin_project proptest quickcheck task_local thread_local`);

/** Macros whose arguments are not code that runs where it is written. */
export const QUOTING_MACROS = setOf(`
  cfg concat_idents parse_quote parse_quote_spanned paste quote quote_spanned stringify Token`);

/** Traits and derives that give a type nothing but what its `impl` shows, or else `COMMON_MEMBERS`. */
export const PLAIN_TRAITS = setOf(`
  AsMut AsRef Borrow BorrowMut Clone Copy Debug Default Deref DerefMut Deserialize Display Drop Eq Error From
  FromIterator FromStr Hash Index IndexMut Into IntoIterator Ord PartialEq PartialOrd Send Serialize Sync TryFrom
  Unpin Add AddAssign Sub SubAssign Mul Div Neg Not BitAnd BitOr`);

/** Library derives of which the same is true. */
export const PLAIN_DERIVE =
  /(Serialize|Deserialize|Schema)$|^(Arbitrary|Args|Decode|Encode|Parser|Pod|Subcommand|ValueEnum|Zeroable)$/;

/** What a derive, a default method, a blanket `impl` or a smart pointer may give to any type. */
export const COMMON_MEMBERS = setOf(`
  as_mut as_ref borrow borrow_mut cause clamp clone clone_from clone_into cmp default deref deref_mut description
  deserialize eq fmt from ge gt hash into into_future into_iter le lt max min ne partial_cmp serialize source to_owned
  to_string try_from try_into type_id
  arbitrary command decode encode from_str parse parse_from try_parse try_parse_from zeroed`);

/** Attributes that leave an item's members and parameters as they are written. */
export const PLAIN_ATTRIBUTES = setOf(`
  allow async_trait bench cfg clippy cold deny deprecated derive doc error expect forbid ignore inline instrument
  macro_export macro_use must_use no_mangle non_exhaustive repr rustfmt serde should_panic skip target_feature test
  track_caller unsafe warn clap command schemars`);

/** Types whose methods are mostly those of what they hold. */
export const POINTERS = setOf('Arc Box MutexGuard Pin Rc RwLockReadGuard RwLockWriteGuard');

/** These count as their first argument too, as a future counts as its output, so that `?` and `.await` need no step. */
export const WRAPPERS = setOf('Option Result');

/** So a method of one of these names may be the wrapper's, and says nothing of the type inside. */
export const WRAPPER_METHOD =
  /^(and|as_(deref|mut|pin|ref|slice)|expect|get_or|inspect|is_(err|none|ok|some)|map|ok|or|take|unwrap|wrap_err)(_|$)|^(boxed|cloned|(with_)?context|copied|err|filter|flatten|fuse|instrument|replace|then|transpose|xor|zip)$/;

/** Called on a wrapper, these give another around the same type. */
export const KEEPS_CONTENT = setOf('as_mut as_ref context map_err ok ok_or ok_or_else take with_context');

/** The families of names that the standard library's methods belong to. */
export const LIBRARY_METHOD =
  /^(and|as|checked|into|is|map|ok|or|poll|saturating|sort|split|strip|to|trim|try|unwrap|with|wrapping)_|_(all|back|by|each|exact|front|key|line|map|mut|name|ref|slice|str|string|while|with)$/;
