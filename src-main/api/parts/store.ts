import { openDatabase, RepoHistory } from '../../engine/platform/store/index.ts';
import { appPart } from '../app.ts';

export const openStore = appPart(
  (app) => openDatabase(app.home, (notice) => app.notices.push(notice)),
  (db) => void db.close(),
);

export const repoHistoryOf = appPart((app) => new RepoHistory(openStore(app)));
