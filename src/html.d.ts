/** The build bundles a page as its text. */
declare module '*.html' {
  const text: string;
  export default text;
}
