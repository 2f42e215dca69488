/** The `package` of a file that declares several namespaces. */
export const SEVERAL = '*';
/** A chain that starts with this and a namespace goes on to a name in that namespace. */
export const NAMESPACE_MARK = '\\';
