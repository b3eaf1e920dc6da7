// Builds main.js into the given folder, once for each kind of source map.
import webpack from "webpack";

const kinds = { "source-map": "production", "eval-source-map": "development" };
const configs = Object.entries(kinds).map(([devtool, mode]) => ({
  mode,
  devtool,
  context: import.meta.dirname,
  entry: "./main.js",
  output: { path: process.argv[2], filename: `${devtool}.js` },
}));
webpack(configs, (error, stats) => {
  if (error || stats.hasErrors()) throw error ?? new Error(stats.toString());
});
