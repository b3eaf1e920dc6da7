export { pageTool, pageTools } from "../webmcp/tools";
