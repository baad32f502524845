// Runs in the browser: an MCP Apps host, made of the official bridge and a sandboxed frame.
import { AppBridge, PostMessageTransport } from '@modelcontextprotocol/ext-apps/app-bridge';

window.showApp = async ({ html, result, theme }) => {
  const frame = document.createElement('iframe');
  frame.sandbox = 'allow-scripts';
  frame.style = 'width: 100%; height: 50px; border: 0';
  document.body.replaceChildren(frame);
  const bridge = new AppBridge(null, { name: 'test-host', version: '1' }, {}, { hostContext: { theme } });
  window.bridge = bridge;
  bridge.onerror = (error) => console.error(error);
  bridge.onsizechange = ({ height }) => (frame.style.height = `${height}px`);
  const initialized = new Promise((resolve) => (bridge.oninitialized = resolve));
  await bridge.connect(new PostMessageTransport(frame.contentWindow, frame.contentWindow));
  frame.srcdoc = html;
  await initialized;
  await bridge.sendToolInput({ arguments: {} });
  await bridge.sendToolResult(result);
};
