import { connect, MATERIAL_LOOKUP } from './client.ts';

const { client, call } = await connect(['--demo']);
try {
  const { tools } = await client.listTools();
  console.log(`An MCP client is connected to "sapwright --demo", which offers ${tools.length} tools.\n`);
  console.log(`> sap_act ${JSON.stringify({ steps: MATERIAL_LOOKUP })}\n`);
  console.log(await call('sap_act', { steps: MATERIAL_LOOKUP }));
} finally {
  await client.close();
}
