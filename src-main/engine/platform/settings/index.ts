export { certificatesIn } from './ca-file.ts';
export { assayHome } from './home.ts';
export { SettingsFile } from './settings-file.ts';
export { KeyStore, type KeyPlaces } from './key-store.ts';
export { systemKeychain } from './keychain.ts';
export { variable } from './variable.ts';
