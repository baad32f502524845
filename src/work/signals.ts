/** On each, work in SAP is ended in order. Closing a terminal sends the last, on Windows too. */
export const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
