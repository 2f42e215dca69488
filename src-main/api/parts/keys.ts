import { KeyStore, systemKeychain } from '../../engine/platform/settings/index.ts';
import { appPart } from '../app.ts';

export const keysOf = appPart((app) => new KeyStore(app.env, systemKeychain(app.env)));
