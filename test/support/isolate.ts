// Tests must not see the developer's git config, keys or endpoints.
for (const name of Object.keys(process.env)) {
  if (
    /^(GIT|GITHUB|GH|GITLAB|GITEA|FORGEJO|CI|ASSAY|ANTHROPIC|OPENAI|GOOGLE|GEMINI|OPENROUTER|NTFY)_|_PROXY$/i.test(
      name,
    )
  ) {
    Reflect.deleteProperty(process.env, name);
  }
}
// Git for Windows understands /dev/null, and refuses the system's own name for it.
Object.assign(process.env, { GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1', TZ: 'UTC' });
process.env.ASSAY_KEYCHAIN = 'off';
// Playwright sets FORCE_COLOR, and with both set every Node process warns on stderr.
delete process.env.NO_COLOR;
