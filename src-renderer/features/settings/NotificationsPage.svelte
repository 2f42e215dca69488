<script lang="ts">
  import { NTFY_VARIABLES, PUBLIC_NTFY } from '#contract/notify.ts';
  import { ntfyTopicSchema } from '#contract/settings.ts';
  import { client, desktop, Resource, settings } from '../../client/index.ts';
  import { Button, Checkbox, Loaded, toastProblem } from '../../ui/index.ts';
  import { addressFrom, edit, invalid } from './edits.ts';
  import KeyField from './KeyField.svelte';
  import Row from './Row.svelte';
  import TestButton from './TestButton.svelte';
  import TextSetting from './TextSetting.svelte';

  const ntfy = new Resource((signal) => {
    void settings.current;
    return client.notify.setup(undefined, { signal });
  });

  const browserPermission = (): typeof Notification.permission =>
    'Notification' in window ? Notification.permission : 'denied';
  let permission = $state(desktop ? 'granted' : browserPermission());

  const setSystem = (systemNotifications: boolean): void =>
    void edit(() => ({ systemNotifications })).catch(toastProblem);

  function saveTopic(text: string): Promise<void> {
    if (text !== '' && !ntfyTopicSchema.safeParse(text).success)
      throw invalid('Enter the topic’s name alone: up to 64 letters, digits, “-” and “_”.');
    return edit(() => ({ ntfyTopic: text || null }));
  }

  function generateTopic(): void {
    saveTopic(`assay-${crypto.randomUUID().replaceAll('-', '')}`).catch(toastProblem);
  }
</script>

<h3>Notifications</h3>
<Row
  label="This computer"
  help={permission === 'denied'
    ? 'The browser blocks notifications from this page. Its site settings can allow them.'
    : 'A click on the notification opens the findings.'}
>
  <Checkbox bind:checked={() => settings.current.systemNotifications, setSystem}>
    Notify when an AI review ends
  </Checkbox>
  {#if permission === 'default' && settings.current.systemNotifications}
    <Button onclick={async () => (permission = await Notification.requestPermission())}>
      Allow in browser
    </Button>
  {/if}
</Row>

<h4>ntfy</h4>
<p class="muted">
  The result of every run, from the command line too, is sent to your phone or another computer. A message
  holds the names of the repository and branch, the verdict and counts, and no code.
</p>
<Loaded resource={ntfy}>
  {#snippet children({ server, topic, fromEnvironment, tokenSource })}
    <TextSetting
      label="Topic"
      value={fromEnvironment.topic ? (topic ?? '') : settings.current.ntfyTopic}
      placeholder="None: nothing is sent"
      disabled={fromEnvironment.topic}
      help={fromEnvironment.topic
        ? `Set by ${NTFY_VARIABLES.topic}.`
        : 'Subscribe to it in the ntfy app. On an open server, anyone who knows the name can read it.'}
      onsave={saveTopic}
    >
      {#if topic === null}<Button onclick={generateTopic}>Generate</Button>{/if}
    </TextSetting>
    <TextSetting
      label="Server"
      value={fromEnvironment.server ? server : settings.current.ntfyServer}
      placeholder={PUBLIC_NTFY}
      disabled={fromEnvironment.server}
      help={fromEnvironment.server ? `Set by ${NTFY_VARIABLES.server}.` : undefined}
      onsave={(text) => edit(() => ({ ntfyServer: addressFrom(text) ?? null }))}
    />
    <KeyField
      label="Access token"
      noun="token"
      source={tokenSource}
      variable={NTFY_VARIABLES.token}
      placeholder="Only if the server asks for one"
      onstore={(token) => client.notify.setToken({ token })}
    />
    <TestButton
      label="Send a test"
      test={(signal) => client.notify.test(undefined, { signal }).then(() => 'The server took the message')}
    />
  {/snippet}
</Loaded>

<style>
  h4 {
    margin: 8px 0 -8px;
  }
</style>
