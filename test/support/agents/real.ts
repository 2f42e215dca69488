import { once } from 'node:events';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream';
import { fileURLToPath } from 'node:url';
import { tempDir } from '../temp.ts';
import { startVendor, type VendorServer } from '../vendors/server.ts';
import { anthropicForClaude, compatibleForOpencode, openAiForCodex } from './vendors.ts';

/** Where `.ci/run` installs them. */
const PROGRAMS = join(
  process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'),
  'assay-ci/agents/node_modules/.bin',
);
const LOOPBACK_ONLY = fileURLToPath(new URL('loopback-only.ts', import.meta.url));

/** For each agent: its vendor, and the files in the user's home that point it at the stand-in. */
export const REAL_AGENTS = {
  claude: {
    vendor: anthropicForClaude,
    home: ({ url, key }: VendorServer) => ({
      '.claude/settings.json': JSON.stringify({
        env: {
          ANTHROPIC_BASE_URL: url,
          ANTHROPIC_API_KEY: key,
          CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
        },
      }),
    }),
  },
  codex: {
    vendor: openAiForCodex,
    home: ({ url, key }: VendorServer) => ({
      '.codex/config.toml': `model_provider = "local"
check_for_update_on_startup = false
analytics.enabled = false
[model_providers.local]
name = "local"
base_url = "${url}"
experimental_bearer_token = "${key}"
`,
    }),
  },
  opencode: {
    vendor: compatibleForOpencode,
    home: ({ url, key }: VendorServer) => ({
      '.config/opencode/opencode.json': JSON.stringify({
        model: 'local/coder',
        provider: {
          local: {
            npm: '@ai-sdk/openai-compatible',
            options: { baseURL: url, apiKey: key },
            models: { coder: {} },
          },
        },
      }),
    }),
  },
};
export type RealAgent = keyof typeof REAL_AGENTS;

export function writeFiles(root: string, files: Record<string, string>) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text, { mode: 0o755 });
  }
}

/**
 * Puts the real program on `env.PATH`, with a new home and a network namespace of its own. All that it can reach
 * is the stand-in vendor, through a socket file. Linux only.
 */
export async function installRealAgent(name: RealAgent, { signedIn = true } = {}) {
  const program = join(PROGRAMS, name);
  if (!existsSync(program)) throw new Error(`${program} is missing. Install the agents as .ci/run does.`);
  const server = await startVendor(REAL_AGENTS[name].vendor());
  const [bin, home] = [tempDir('bin'), tempDir('home')];
  const { port } = new URL(server.url);
  const bridge = createServer((socket) =>
    pipeline(socket, connect(Number(port), '127.0.0.1'), socket, () => undefined),
  );
  await once(bridge.listen(join(bin, 'vendor')), 'listening');

  if (signedIn) writeFiles(home, REAL_AGENTS[name].home(server));
  writeFiles(bin, {
    [name]: `#!/bin/sh
unset XDG_CONFIG_HOME XDG_DATA_HOME XDG_CACHE_HOME XDG_STATE_HOME CODEX_HOME CLAUDE_CONFIG_DIR CLAUDE_CODE_OAUTH_TOKEN
export HOME='${home}' PATH="${dirname(process.execPath)}:$PATH" OPENCODE_DISABLE_MODELS_FETCH=1 npm_config_offline=true
exec unshare --map-root-user --net node '${LOOPBACK_ONLY}' '${bin}/vendor' ${port} '${program}' "$@"
`,
  });
  const close = async () => {
    bridge.close();
    await server.close();
  };
  return {
    server,
    home,
    program: join(bin, name),
    env: { PATH: `${bin}:/usr/local/bin:/usr/bin:/bin` },
    close,
    [Symbol.asyncDispose]: close,
  };
}
