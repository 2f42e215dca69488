import { setOf } from '../grouped.ts';

/** Every object, or nearly every collection, has these, so a class that drops its own still answers. */
export const CORE_METHODS = setOf(`
  class clone dup eql? equal? freeze frozen? hash initialize_clone initialize_copy initialize_dup inspect
  instance_of? is_a? kind_of? method method_missing name new nil? object_id public_send respond_to?
  respond_to_missing? send tap then to_a to_ary to_enum to_f to_h to_hash to_i to_json to_proc to_s to_str to_sym
  all? any? clear compact count delete delete_if dig each each_key each_line each_pair each_value each_with_index
  each_with_object empty? end_with? fetch find first flat_map has_key? include? key? keys last length map merge
  merge! reject select size slice sort_by start_with? transform_keys transform_values values values_at
  const_missing extended included inherited prepended format print puts raise require warn
`);

/** Reopening one adds to it, and it outlives the file that did so. */
export const CORE_TYPES = setOf(`
  Array BasicObject Class Comparable Date Dir Enumerable Exception FalseClass File Float Hash IO Integer Kernel
  Module NilClass Numeric Object Pathname Proc Range Regexp Set String Struct Symbol Thread Time TrueClass
`);

/** Heads the chain of `::Name`. */
export const ROOT = '::';
