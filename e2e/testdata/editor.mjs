// An editor made of the official TypeScript client. It takes an mcp.json and a protocol negotiation mode,
// and prints the tools' names and the result of one evaluation.
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const [config, mode] = process.argv.slice(2);
const server = JSON.parse(config).mcpServers["web-bridge"];
const transport = server.url
  ? new StreamableHTTPClientTransport(new URL(server.url), { requestInit: { headers: server.headers } })
  : new StdioClientTransport(server);

const client = new Client({ name: "editor", version: "1" }, { versionNegotiation: { mode: mode === "legacy" ? mode : { pin: mode } } });
await client.connect(transport);
const { tools } = await client.listTools();
console.log("tools:", tools.map((tool) => tool.name).join(" "));
const result = await client.callTool({ name: "eval_js", arguments: { code: "document.title" } });
console.log("result:", JSON.stringify(result.content), "error:", result.isError === true);
await client.close();
