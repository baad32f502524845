// edge-js imports this namespace and uses nothing in it. Declaring it keeps the C# compiler out of the package.
namespace Microsoft.CodeAnalysis.CSharp.Syntax;
