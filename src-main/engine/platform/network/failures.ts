export interface NetworkFailure {
  kind: 'certificate' | 'proxy' | 'timeout' | 'unreachable';
  /** Such as ECONNREFUSED. */
  reason: string;
  hint: string;
}

/** The system's code lies some causes deep. */
function causesOf(error: unknown, depth = 0): (Error & { code?: unknown })[] {
  return error instanceof Error && depth <= 6 ? [error, ...causesOf(error.cause, depth + 1)] : [];
}

/** Why a `fetch` got no answer. Null where the connection was made and then lost, or the cause is unknown. */
export function describeNetworkFailure(error: unknown): NetworkFailure | null {
  const causes = causesOf(error);
  const codes = causes.flatMap(({ name, code }) =>
    typeof code === 'string' ? code : /timeout/i.test(name) ? 'TIMEOUT' : [],
  );
  const reason = [...new Set(codes)].join(' ');
  const messages = causes.map(({ message }) => message).join('\n');
  const proxyStatus = /Proxy (?:response|Authentication Required) \((\d+)\)/.exec(messages)?.[1];
  if (proxyStatus) {
    const hint = /^40[17]$/.test(proxyStatus)
      ? 'Check the user and password in the proxy’s address, as in http://USER:PASSWORD@proxy:3128.'
      : 'Check the address, and that the proxy allows this host. NO_PROXY names the hosts to reach without it.';
    return { kind: 'proxy', reason: `the proxy answered ${proxyStatus}`, hint };
  }
  if (/CERT|SELF_SIGNED|UNABLE_TO_VERIFY/.test(reason)) {
    const hint = /ALTNAME|EXPIRED|NOT_YET_VALID/.test(reason)
      ? 'The certificate is for another name or another time. Check the address and this machine’s clock.'
      : 'If you trust its issuer, name its certificate file in Settings (ASSAY_CA_FILE).';
    return { kind: 'certificate', reason, hint };
  }
  if (/ERR_SSL|EPROTO/.test(reason))
    return {
      kind: 'unreachable',
      reason,
      hint: 'Check whether the address should start with http:// or https://.',
    };
  if (/ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UNREACH|ETIMEDOUT|CONNECT_TIMEOUT|UND_ERR_(PRX|ABORTED)/.test(reason))
    return {
      kind: 'unreachable',
      reason,
      hint: 'Check the address, the network or proxy, and that the server is running.',
    };
  return /TIMEOUT/.test(reason) ? { kind: 'timeout', reason, hint: 'Try again.' } : null;
}
