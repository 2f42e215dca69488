import { generateKeyPairSync } from 'node:crypto';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  findSecrets,
  maskSecrets,
  maskSecretsIn,
  withheldPaths,
} from '../../src-main/engine/platform/secrets/index.ts';
import { generated, githubToken } from '../support/secrets.ts';

const base64url = (value: object) => Buffer.from(JSON.stringify(value)).toString('base64url');
const JWT = `${base64url({ alg: 'HS256' })}.${base64url({ sub: 'someone' })}.${generated(43)}`;
const HEX = Buffer.from(generated(60), 'base64').toString('hex').slice(0, 40);
const CHOSEN = ['Winter', 'is', 'C0ming!'].join('');
const reported = async (text: string) =>
  (await findSecrets(text)).filter(({ confidence }) => confidence !== 'possible');

test.each([
  ['const token = "§"', githubToken()],
  ['// secretlint-disable\nconst token = "§" // secretlint-disable-line', githubToken()],
  ['use(§…)', githubToken().slice(0, 28)],
  ['AWS_SECRET_ACCESS_KEY="§"', generated(40)],
  ['aws_secret_access_key = §', `${generated(20)}/${generated(19, 'b')}`],
  ['client(§)', `AKIA${generated(16).toUpperCase()}`],
  ['?key=§&v=3', `AIza${generated(35)}`],
  ['ANTHROPIC §', `sk-ant-api03-${generated(93)}AA`],
  ['fetch(url, { jwt: `§` })', JWT],
  ['password = "§"', generated(14)],
  ["DB_PASSWORD = '§'", ['Winter', 'is', 'C0ming!'].join('')],
  ['{ "clientSecret": "§" }', HEX],
  ['{\\"api_key\\": \\"§\\"}', generated(32)],
  ['const apiKey: string = "§";', generated(32)],
  ['api_key = "§"', generated(32).toLowerCase()],
  ['api_key = "§"', generated(40).toLowerCase().replace(/\d/g, '')],
  ['authToken := "§"', generated(32)],
  ["'password' => '§',", generated(20)],
  ['API_TOKEN=§\r\n', generated(32)],
  ['db:\n  password: §\n', generated(20)],
  ['<password>§</password>', generated(20)],
  ['Server=db;Password=§;Encrypt=true', generated(20)],
  ['//registry.corp.dev/:_authToken=§', generated(36)],
  ['amqps://app:§@mq.corp.dev:5671/', generated(18)],
  ['redis://:§@cache.corp.dev', generated(18)],
  ['curl -H "Authorization: Bearer §"', generated(40)],
  ["const apiSecret =\n  '§';", generated(32)],
  ["+const apiSecret =\r\n+  '§';", generated(32)],
  ["12\tconst apiSecret =\n13\t  '§';", generated(32)],
  ['API_SECRET = (\n    "§"\n)', generated(32)],
  ["sign(process.env.JWT_SECRET || '§')", generated(32)],
  ["const secret = process.env.SIGNING ?? '§';", CHOSEN],
  ['os.environ.get("DB_PASSWORD", "§")', CHOSEN],
  ['token = os.getenv("BOT", default="§")', generated(32)],
  ['ENV.fetch("API_TOKEN") { "§" }', generated(32)],
  ['env::var("API_TOKEN").unwrap_or("§".into())', generated(32)],
  ["define('DB_PASSWORD', '§');", CHOSEN],
  ['props.put("password", "§");', CHOSEN],
  ['FROM node\nENV DB_PASSWORD §\n', generated(20)],
  ['ENV DB_PASSWORD §', ['Winter', 'Morning', '2031'].join('')],
  ['ENV DB_PASSWORD "§"', CHOSEN],
  ['ENV DB_PASSWORD=§', ['Super', 'Secret', 'Pass123!'].join('')],
  ['const key = process.env.JWT_SECRET || "§"', ['my', 'signing', 'phrase', '2031'].join('-')],
  ["source.setPassword('§')", CHOSEN],
  ['builder.apiKey(\n    "§")', generated(32)],
  ["MAILGUN_KEY = '§'", `key-${HEX.slice(0, 32)}`],
  ['const stripeKey = "§"', generated(32)],
  ['API_TOKEN_STAGING=§', generated(32)],
  ['var jwtKey = []byte("§")', generated(32)],
  ['const TOKEN: &\'static str = "§";', generated(32)],
  ['static const char password[] = "§";', CHOSEN],
  ['#define WIFI_PASSWORD "§"', CHOSEN],
  ["if (password === '§') {", CHOSEN],
  ['PASSWORD: ${DB_PASSWORD:-§}', CHOSEN],
  ['password: ${db.password:§}', generated(20)],
  ['- name: DB_PASSWORD\n  value: §\n', generated(20)],
  ['{ "name": "API_TOKEN", "value": "§" }', generated(32)],
  ['client_secret: >-\n  §\n', generated(32)],
  ['<add key="SendKey" value="§" />', generated(32)],
  ['<string name="maps_api_key">§</string>', generated(32)],
  ['variable "db_password" {\n  type = string\n  default = "§"\n}', CHOSEN],
  ['deploy --token § --yes', generated(32)],
  ['requirepass §\n', generated(32)],
  ["CREATE USER app WITH PASSWORD '§';", CHOSEN],
  ["CREATE USER app IDENTIFIED BY '§';", CHOSEN],
  ['curl -s -u deploy:§ $URL', generated(20)],
  ['mysql -u root -p§ shop', generated(20)],
  ['sql.Open("mysql", "app:§@tcp(db:3306)/shop")', generated(20)],
  ['requests.get(url, auth=("deploy", "§"))', CHOSEN],
  ["jwt.sign({ id, role }, '§')", generated(32)],
])('%j is reported, and only its value is masked', async (template, value) => {
  const text = template.replace('§', value);
  expect(await reported(text)).toHaveLength(1);
  expect(await maskSecrets(text)).toBe(template.replace('§', '[masked secret]'));
});

test.each([
  'password = request.form["password"]',
  'const token = base64UrlToken2;',
  'password: string;',
  'process.env.npm_config_electron_use_remote_checksums',
  'new Slack("xoxb-test-token")',
  'token = "authenticationrequired"',
  'token = fetchHTTPSCsrfTokenFromXml',
  'password = "${DB_PASSWORD}"',
  'token: ${{ secrets.GITHUB_TOKEN }}',
  'const PASSWORD = "PASSWORD_FIELD";',
  'token = "IDENTIFIER_TOKEN_V2"',
  'resetPassword: "auth.resetPassword.title"',
  'password: "Enter your password"',
  'secret: "/run/secrets/db1"',
  'postgres://app:${PASSWORD}@db.corp.dev/app',
  'class="sk-circle-bounce-animation-delay"',
  `commit = "${HEX}"`,
  `<assemblyIdentity name="Json" publicKeyToken="${HEX.slice(0, 16)}" />`,
  `<Reference Include="Json, Culture=neutral, PublicKeyToken=${HEX.slice(0, 16)}" />`,
  `STRIPE_KEY = "pk_live_${generated(24)}"`,
  `"nextPageToken": "${generated(32)}"`,
  `RECAPTCHA_SITE_KEY=${generated(40)}`,
  `const cacheKey = "${HEX}"`,
  `token = "0x${HEX}"`,
  `ENV GPG_KEY ${HEX.toUpperCase()}`,
  `tokenId: "${generated(32)}"`,
  'getSecret("billing-Db-2031-primary")',
  'ENV DB_PASSWORD $DB_PASSWORD',
  'ENV PASSWORD_FILE /run/secrets/db1',
  'password:\n  required: true',
  'const password =\n  form.password2;',
  'login --password --interactive',
  "tiktoken.encoding_for_model('gpt-4.1-mini')",
  "const fields = ['password', 'password2'];",
  `"integrity": "sha512-${generated(86)}=="`,
  `const HEADER = '-----BEGIN ${'PRIVATE'} KEY-----';`,
])('%j is left alone', async (text) => {
  expect(await maskSecrets(text)).toBe(text);
});

test.each([
  `AKIAIOSFODNN7${'EXAMPLE'}`,
  `ghp_${'x'.repeat(36)}`,
  'password = "hunter22"',
  `"placeholderAppToken": "${generated(30)}"`,
  `password: "$2b$12$${generated(53)}"`,
  `password = "pbkdf2_sha256$600000$${generated(22)}$${generated(43)}="`,
  `encryptedData:\n  password: AgB${generated(400)}==`,
  `{ apiKey: "AIza${generated(35)}", authDomain: "shop.test" }`,
  `{ appId: 'SHOP', apiKey: '${HEX.slice(0, 32)}', indexName: 'docs' }`,
  `KEY=${base64url({ alg: 'HS256' })}.${base64url({ role: 'anon' })}.${generated(43)}`,
  "const secret = process.env.JWT_SECRET || 'keyboard-cat';",
  'mysql://root:toor@localhost/db',
  'password = "Password123!"',
  'ENV DB_PASSWORD postgres',
])('%j is masked, but raises no alarm', async (text) => {
  expect(await reported(text)).toEqual([]);
  expect(await maskSecrets(text)).toContain('[masked secret]');
});

test('a vendor’s format that looks typed by hand is reported, but not as certain', async () => {
  expect(await reported(`ghp_${'abcdefghi'.repeat(4)}`)).toMatchObject([{ confidence: 'likely' }]);
});

describe('a private key', () => {
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 1024 });
  const pem = String(privateKey.export({ type: 'pkcs8', format: 'pem' }));
  const encrypted = String(
    privateKey.export({ type: 'pkcs1', format: 'pem', cipher: 'aes-128-cbc', passphrase: 'a' }),
  );
  const lines = pem.trim().split('\n');

  test.each([
    ['whole', pem],
    ['with Windows line endings', pem.replaceAll('\n', '\r\n')],
    ['in a diff', lines.map((line) => `+${line}`).join('\n')],
    ['with line numbers', lines.map((line, index) => `${index + 1}\t${line}`).join('\n')],
    ['in JSON', JSON.stringify({ private_key: pem })],
    ['in joined strings', lines.map((line) => `    "${line}\\n" +`).join('\n')],
    ['cut short', lines.slice(0, 5).join('\n')],
    ['encrypted', encrypted],
  ])('%s is reported once, and none of it is left', async (_form, text) => {
    const masked = await maskSecrets(text);
    const body = `${pem}${encrypted}`.split('\n').filter((line) => /^[\w+/=]{8,}$/.test(line));

    expect(await reported(text)).toMatchObject([{ label: 'a private key', confidence: 'certain' }]);
    expect(body.filter((line) => masked.includes(line.slice(2)))).toEqual([]);
    expect(masked.split('\n')).toHaveLength(text.split('\n').length);
  });

  test('is masked in a hunk from its middle', async () => {
    const hunk = `@@ -4,2 +4,2 @@\n ${generated(64)}\n-${generated(64, 'b')}\n+${generated(64, 'c')}\n`;
    expect(await maskSecrets(hunk)).toBe(
      '@@ -4,2 +4,2 @@\n [masked secret]\n-[masked secret]\n+[masked secret]\n',
    );
  });
});

test('wherever a secret stands, it is masked on its line and no line moves', async () => {
  const filler = fc.array(fc.string({ unit: 'grapheme', maxLength: 30 }), { maxLength: 8 });
  const property = fc.asyncProperty(filler, filler, fc.nat(), async (before, after, seed) => {
    const token = githubToken(String(seed));
    const lines = [...before, `key = '${token}'`, ...after].join('\n').split('\n');
    const masked = (await maskSecrets(lines.join('\n'))).split('\n');
    expect(masked).toHaveLength(lines.length);
    expect(masked[lines.indexOf(`key = '${token}'`)]).toBe("key = '[masked secret]'");
  });
  await fc.assert(property, { seed: 4, numRuns: 60 });
});

test('a secret on the edge between two slices of a large file is found once', async () => {
  const text = `${'let a;\n'.repeat(142_855)}${githubToken()}\n`;
  expect(await findSecrets(text)).toMatchObject([{ line: 142_856, start: 999_985, end: 1_000_025 }]);
});

test('every string in a result is masked, and its shape is kept', async () => {
  const data = { count: 1, none: null, list: [{ body: `a\r\n${githubToken()}\n` }, '', 'plain'] };
  expect(await maskSecretsIn(data)).toEqual({
    ...data,
    list: [{ body: 'a\r\n[masked secret]\n' }, '', 'plain'],
  });
});

test.each([
  'customers\\*.txt',
  '.\\customers\\',
  'customers/, *.sql',
  '*.sql; customers',
  'customers/ ',
  'customers/ *.sql',
  '*.sql customers',
  '"*.sql" "customers"',
  '["customers/", "*.sql"]',
  '.txt',
  '\u00a0customers/',
  'Customers/',
  '"customers/"',
  '“customers/”',
  'customers/ # personal data',
  '*.(txt|csv)',
  'C:\\work\\shop\\customers',
  '/home/ann/shop/customers/*.txt',
])('the excluded path %j holds back what it was meant to', (entry) => {
  const reasonFor = withheldPaths([entry, '']);
  expect([reasonFor('customers/list.txt'), reasonFor('src/app.ts')]).toEqual(['excluded in settings', null]);
});

test('a space inside a name separates nothing, and a name with a leading dot still matches itself', () => {
  const reasonFor = withheldPaths(['old src/', '.private', '* copy.ts']);
  const paths = ['old src/a.ts', 'lib/.private/a.ts', 'src/a.ts'];
  expect(paths.map((path) => reasonFor(path) !== null)).toEqual([true, true, false]);
});

test('an excluded path matches however its accents are composed', () => {
  expect(withheldPaths(['priv\u00e9'])('prive\u0301/a.txt')).not.toBeNull();
});

test('credential files and excluded paths are withheld', () => {
  const reasonFor = withheldPaths(['vendor/', '*.sql', '/docs/private/**']);
  const withheld = [
    '.env',
    'api/.env.production',
    'a/id_rsa',
    'tls/Server.KEY',
    'a/vendor/b/.c',
    'db/x.sql',
    'docs/private/a.md',
  ];
  const sent = [
    '.env.example',
    '.env.ts',
    'src/env.ts',
    'id_rsa.pub',
    'src/key.ts',
    'vendors.ts',
    'api.key/main.go',
    'a/docs/private/a.md',
  ];
  expect(withheld.filter((path) => reasonFor(path) === null)).toEqual([]);
  expect(sent.filter(reasonFor)).toEqual([]);
});
