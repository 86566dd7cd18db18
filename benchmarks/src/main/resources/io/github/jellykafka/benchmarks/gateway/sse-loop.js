// The yardstick: a plain Server-Sent Events loop. Each line of input is an event, as a JSON string.
const http = require("node:http");
const readline = require("node:readline");

const clients = new Set();
const server = http.createServer((request, response) => {
  response.writeHead(200, { "Content-Type": "text/event-stream", "Cache-Control": "no-store" });
  response.flushHeaders();
  clients.add(response);
  response.on("close", () => clients.delete(response));
});
server.listen({ host: "127.0.0.1", port: 0, backlog: 4096 }, () => {
  console.log(server.address().port, process.version);
});

readline
  .createInterface({ input: process.stdin })
  .on("line", (line) => {
    const event = Buffer.from(JSON.parse(line));
    for (const client of clients) client.write(event);
  })
  .on("close", () => process.exit());
