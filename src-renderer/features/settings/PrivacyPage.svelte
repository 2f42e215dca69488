<script lang="ts">
  import { settings } from '../../client/index.ts';
  import { edit, linesOf, wholeNumberFrom } from './edits.ts';
  import TextSetting from './TextSetting.svelte';
</script>

<h3>Privacy</h3>
<p class="muted">
  Code goes only to the providers that you set up, and only when you ask for a model’s help. Tokens, passwords
  and private keys are masked first. Files that usually hold credentials, such as <code>.env</code> and
  <code>*.pem</code>, are never sent.
</p>
<TextSetting
  label="Excluded paths"
  rows={5}
  value={settings.current.excludedPaths.join('\n')}
  placeholder="None. For example: customers/ or *.sql"
  help="One pattern a line. The content of these files is never sent to a model. They still show in the diff, and static checks still read them."
  onsave={(text) => edit(() => ({ excludedPaths: linesOf(text) }))}
/>
<TextSetting
  label="Chat budget"
  value={settings.current.chatBudgetTokens}
  help="Tokens that a prompt aims for. Opening a change adds files to the chat up to this, or to what the model takes."
  onsave={(text) => edit(() => ({ chatBudgetTokens: wholeNumberFrom(text, 2000, 10_000_000) ?? null }))}
/>
<TextSetting
  label="Private hosts"
  rows={2}
  value={settings.current.privateUrlHosts.join('\n')}
  placeholder="None. For example: wiki.internal"
  help="One host a line. The chat fetches pages from a private network only for these."
  onsave={(text) => edit(() => ({ privateUrlHosts: linesOf(text) }))}
/>
