import { once } from "node:events";
import { createServer } from "node:http";

/** One chat request, and the means to answer it. */
class Exchange {
  constructor(request, response, body) {
    this.response = response;
    this.headers = request.headers;
    this.body = body;
    this.message = body.messages.at(-1).content;
  }

  send(delta, more = {}) {
    if (!this.response.headersSent) this.response.writeHead(200, { "content-type": "text/event-stream" });
    const chunk = { choices: [{ index: 0, delta, finish_reason: more.reason }], usage: more.usage };
    this.response.write(`data: ${JSON.stringify(chunk)}\n\n`);
  }

  text(content) {
    this.send({ content });
  }

  reasoning(text) {
    this.send({ reasoning_content: text });
  }

  /** Ends the round with tool calls, each as [name, arguments]. */
  call(...calls) {
    const tool_calls = calls.map(([name, given = {}], index) => ({
      index,
      id: `call_${index}`,
      function: { name, arguments: JSON.stringify(given) },
    }));
    this.send({ tool_calls }, { reason: "tool_calls" });
    this.response.end("data: [DONE]\n\n");
  }

  finish(content = "") {
    this.send({ content }, { reason: "stop", usage: { prompt_tokens: 1200, completion_tokens: 34, cost: 0.0042 } });
    this.response.end("data: [DONE]\n\n");
  }

  cut() {
    this.response.end();
  }

  fail(status, message, headers = {}) {
    this.response.writeHead(status, { "content-type": "application/json", ...headers });
    this.response.end(JSON.stringify({ error: { message } }));
  }
}

/** A scripted Chat Completions server on loopback. It echoes, unless a test takes the request with next(). */
export async function startModel() {
  const takers = [];
  const model = {
    models: ["m1", "m2"],
    /** When set, the key that every request must carry. */
    key: undefined,
    routes: {},
    paths: [],
    exchanges: [],
    answer: (exchange) => exchange.finish(`Echo: ${exchange.message}`),
    next: () => new Promise((resolve) => takers.push(resolve)),
  };
  const server = createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray()).toString();
    const path = new URL(request.url, "http://model").pathname;
    model.paths.push(request.url);
    if (model.routes[path]) return model.routes[path](response, body);
    if (model.key && request.headers.authorization !== `Bearer ${model.key}`) {
      return response.writeHead(401).end(JSON.stringify({ error: { message: "Incorrect API key" } }));
    }
    if (path === "/v1/models") {
      response.writeHead(200, { "content-type": "application/json" });
      return response.end(JSON.stringify({ data: model.models.map((id) => ({ id })) }));
    }
    if (path !== "/v1/chat/completions") return response.writeHead(404).end();
    const exchange = new Exchange(request, response, JSON.parse(body));
    model.exchanges.push(exchange);
    (takers.shift() ?? model.answer)(exchange);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  model.url = `http://127.0.0.1:${server.address().port}`;
  model.close = () => server.close().closeAllConnections();
  return model;
}
