import Ajv from 'ajv';

const options = { nullable: true, unknownFormats: 'ignore', logger: false, validateSchema: false } as const;
const forBodies = new Ajv(options);
const forParameters = new Ajv({ ...options, coerceTypes: true });

/** Follows references, and forbids the fields that the server would ignore, since those are mistakes. */
function strict(description, node) {
  if (typeof node !== 'object' || node === null) return node;
  if (Array.isArray(node)) return node.map((item) => strict(description, item));
  if (node.$ref) {
    const keys = node.$ref.split('/').slice(1);
    return strict(
      description,
      keys.reduce((parent, key) => parent[key], description),
    );
  }
  const copy = Object.fromEntries(
    Object.entries(node).flatMap(([key, value]) =>
      key === 'examples' ? [] : [[key, strict(description, value)]],
    ),
  );
  return node.type === 'object' && node.properties ? { additionalProperties: false, ...copy } : copy;
}

/** How a request departs from an OpenAPI 3 description. Null if it does not. `route` is as in `GET /user`. */
export function departureFrom(description, route: string, parameters: Record<string, string>, body: unknown) {
  const [method, path] = route.split(' ');
  const operation = description.paths[path]?.[method.toLowerCase()];
  if (!operation) return `${route} is not in the description`;
  const declared = strict(description, operation.parameters ?? []);
  const parameterSchema = {
    type: 'object',
    additionalProperties: false,
    properties: Object.fromEntries(declared.map(({ name, schema }) => [name, schema])),
    required: declared.filter(({ required }) => required).map(({ name }) => name),
  };
  if (!forParameters.validate(parameterSchema, { ...parameters }))
    return `${route}: ${forParameters.errorsText()}`;
  const bodySchema = strict(description, operation.requestBody)?.content['application/json'].schema;
  return forBodies.validate(bodySchema ?? { type: 'null' }, body)
    ? null
    : `${route}: ${forBodies.errorsText()}`;
}
