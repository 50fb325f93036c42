import { once } from "node:events";
import { createServer } from "node:net";

export const picture =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";

/**
 * An MCP server with one tool, "make", on the scripted model's port.
 * next() resolves at its next call, to the arguments and a function that returns the content.
 */
export function serveTools(model) {
  const takers = [];
  const server = { url: `${model.url}/mcp`, calls: [], next: () => new Promise((resolve) => takers.push(resolve)) };
  model.routes["/mcp"] = (response, body) => {
    if (!body) return response.writeHead(405).end();
    const { id, method, params } = JSON.parse(body);
    const reply = (fields) =>
      response
        .writeHead(200, { "content-type": "application/json" })
        .end(JSON.stringify({ jsonrpc: "2.0", id, ...fields }));
    const finish = (content = [{ type: "text", text: "made" }]) => reply({ result: { content } });
    if (id === undefined) return response.writeHead(202).end();
    if (method === "initialize") {
      return reply({
        result: {
          protocolVersion: "2025-06-18",
          capabilities: { tools: {} },
          serverInfo: { name: "box", version: "1" },
        },
      });
    }
    if (method === "tools/list") {
      return reply({
        result: { tools: [{ name: "make", description: "Makes a thing.", inputSchema: { type: "object" } }] },
      });
    }
    if (method !== "tools/call") return reply({ error: { code: -32601, message: "unknown method" } });
    server.calls.push(params.arguments);
    return takers.length ? takers.shift()(finish) : finish();
  };
  return server;
}

/** Opens Parley on the agent Maker, which has that server as "box". */
export async function withMaker(parley, ...flags) {
  const server = serveTools(parley.model);
  await parley.open();
  await parley.run("mcp", "add", "box", "--url", server.url);
  await parley.run("agent", "add", "Maker", "--mcp", "box", ...flags);
  await parley.page.getByRole("radio", { name: /^Maker/ }).check();
  return server;
}

/** Just enough of an SMTP server to take a message. */
export async function serveMail() {
  const mail = { received: "" };
  const server = createServer((socket) => {
    let inData = false;
    socket.on("error", () => {}).write("220 ready\r\n");
    socket.on("data", (data) => {
      mail.received += data;
      if (inData) inData = !mail.received.endsWith("\r\n.\r\n");
      else if (/^DATA/.test(data)) {
        inData = true;
        socket.write("354 go on\r\n");
      }
      if (!inData) socket.write(/^QUIT/.test(data) ? "221 bye\r\n" : "250 ok\r\n");
    });
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  mail.port = String(server.address().port);
  return mail;
}
