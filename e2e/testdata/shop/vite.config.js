export default {
  build: { sourcemap: true },
  plugins: [
    {
      name: "shop",
      transformIndexHtml: (html) => html.replace("<title>", `${process.env.TAG}<title>`),
      configureServer({ middlewares }) {
        middlewares.use("/api", (request, response) => {
          response.statusCode = request.url === "/order" ? 200 : 404;
          response.end(response.statusCode === 200 ? "{}" : '{"error":"no such route"}');
        });
      },
    },
  ],
};
