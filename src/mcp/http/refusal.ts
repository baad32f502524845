const SERVER_ERROR = -32000;

/** In the form of a JSON-RPC error, which MCP clients show to their users. */
export function refusal(
  status: number,
  message: string,
  { code = SERVER_ERROR, headers }: { code?: number; headers?: Record<string, string> } = {},
): Response {
  return Response.json({ jsonrpc: '2.0', id: null, error: { code, message } }, { status, headers });
}
