const SAMPLE_FOLDER = /(^|\/)[_.]*(fixtures?|test[_-]?(data|files|cases)|samples|snapshots|templates?)_*\//i;
const NOT_SHIPPED = /(^|\/)(\.github|examples?|demos?|docs?|scripts?|bench(es|marks?)?|playgrounds?)\//;
const VENDORED = /(^|\/)(_?vendor(ed)?|third[_-]?party|node_modules|\.yarn)\//;

/** A test's input or a template, which is often broken or incomplete on purpose. */
export const isSample = (path: string): boolean => SAMPLE_FOLDER.test(path);

/** It helps the project's developers or readers, and is no part of the product. */
export const isSupportCode = (path: string): boolean => NOT_SHIPPED.test(path);

/** A copy of another project's code. */
export const isVendored = (path: string): boolean => VENDORED.test(path);
