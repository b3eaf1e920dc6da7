/** The files of this bundle that lazy modules import, by their path. build.mjs generates it. */
declare module "shared-files" {
  const files: () => Record<string, unknown>;
  export default files;
}
