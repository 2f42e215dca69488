import { diagnose } from '../../engine/support/doctor/index.ts';
import type { App } from '../app.ts';
import { modelsOf } from '../parts/models.ts';
import { gitProgramOf } from '../parts/repos.ts';
import { procedure } from '../procedure.ts';

/** Settings that cannot be read are a check of their own. */
function gitProgramOrDefault(app: App): string {
  try {
    return gitProgramOf(app);
  } catch {
    return 'git';
  }
}

export default {
  run: procedure.doctor.run.handler(({ context: { app }, input: { dir, offline } }) => {
    const { env, home, settings } = app;
    return diagnose({
      env,
      home,
      settings,
      models: modelsOf(app),
      gitProgram: gitProgramOrDefault(app),
      dir,
      offline,
    });
  }),
};
