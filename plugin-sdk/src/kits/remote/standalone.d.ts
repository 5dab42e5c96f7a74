/** The build turns this into the text of one module that holds the named file and all that it imports. */
declare module "standalone:*" {
  const program: string;
  export default program;
}
