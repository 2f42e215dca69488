import type { SettingsPatch } from '#contract/settings.ts';
import { certificatesIn } from '../../engine/platform/settings/index.ts';
import { procedure } from '../procedure.ts';

/** Refuses, as it is typed, what would otherwise fail much later. Reading settings stays clear of these imports. */
async function checked(patch: SettingsPatch): Promise<SettingsPatch> {
  if (typeof patch.editorCommand === 'string') {
    (await import('../../engine/support/editor/index.ts')).parseEditorCommand(patch.editorCommand);
  }
  if (typeof patch.gitPath === 'string') {
    const { requireGitProgram } = await import('../../engine/git/index.ts');
    patch = { ...patch, gitPath: await requireGitProgram(patch.gitPath) };
  }
  if (typeof patch.caFile !== 'string') return patch;
  const caFile = (await import('../../engine/git/index.ts')).expandTypedPath(patch.caFile);
  certificatesIn(caFile);
  return { ...patch, caFile };
}

export default {
  get: procedure.settings.get.handler(({ context }) => context.app.settings.read()),

  update: procedure.settings.update.handler(async ({ context: { app, platform }, input }) => {
    const settings = app.settings.update(await checked(input));
    if ('keybindings' in input) platform.showKeys?.(settings.keybindings);
    return settings;
  }),
};
