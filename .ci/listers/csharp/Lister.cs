// Prints the public API of the namespace Dunlin, as Unity sees it: Lister FOLDER STAND_IN_FOR_UNITY

using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;

var language = new CSharpParseOptions(LanguageVersion.CSharp9, preprocessorSymbols: ["UNITY_2021_3_OR_NEWER"]);
var files = Directory.GetFiles(args[0], "*.cs", SearchOption.AllDirectories).Append(args[1]);
var framework = Directory.GetFiles(Path.GetDirectoryName(typeof(object).Assembly.Location), "System*.dll");
var compilation = CSharpCompilation.Create(
    "Dunlin",
    files.Select(file => CSharpSyntaxTree.ParseText(File.ReadAllText(file), language, file)),
    framework.Select(file => MetadataReference.CreateFromFile(file)),
    new CSharpCompilationOptions(OutputKind.DynamicallyLinkedLibrary, allowUnsafe: true));
var errors = compilation.GetDeclarationDiagnostics().Where(found => found.Severity == DiagnosticSeverity.Error).ToList();
errors.ForEach(Console.Error.WriteLine);

var format = new SymbolDisplayFormat(
    typeQualificationStyle: SymbolDisplayTypeQualificationStyle.NameAndContainingTypesAndNamespaces,
    genericsOptions: SymbolDisplayGenericsOptions.IncludeTypeParameters | SymbolDisplayGenericsOptions.IncludeTypeConstraints,
    memberOptions: SymbolDisplayMemberOptions.IncludeAccessibility | SymbolDisplayMemberOptions.IncludeModifiers
        | SymbolDisplayMemberOptions.IncludeType | SymbolDisplayMemberOptions.IncludeRef
        | SymbolDisplayMemberOptions.IncludeParameters | SymbolDisplayMemberOptions.IncludeConstantValue,
    parameterOptions: SymbolDisplayParameterOptions.IncludeType | SymbolDisplayParameterOptions.IncludeName
        | SymbolDisplayParameterOptions.IncludeModifiers | SymbolDisplayParameterOptions.IncludeExtensionThis
        | SymbolDisplayParameterOptions.IncludeDefaultValue,
    delegateStyle: SymbolDisplayDelegateStyle.NameAndSignature,
    propertyStyle: SymbolDisplayPropertyStyle.ShowReadWriteDescriptor,
    miscellaneousOptions: SymbolDisplayMiscellaneousOptions.UseSpecialTypes
        | SymbolDisplayMiscellaneousOptions.IncludeNullableReferenceTypeModifier);

List(compilation.Assembly.GlobalNamespace.GetNamespaceMembers().Single(space => space.Name == "Dunlin"));
return errors.Count == 0 ? 0 : 1;

void List(INamespaceOrTypeSymbol parent)
{
    var visible = parent.GetMembers()
        .Where(member => member.DeclaredAccessibility
            is Accessibility.Public or Accessibility.Protected or Accessibility.ProtectedOrInternal)
        .Where(member => member is not IMethodSymbol { AssociatedSymbol: not null })
        .Where(member => !(member.IsImplicitlyDeclared && parent is ITypeSymbol { IsValueType: true }))
        .OrderBy(member => member is INamespaceOrTypeSymbol)
        .ThenBy(member => member.Name + " " + member.ToDisplayString(format), StringComparer.Ordinal);
    foreach (var member in visible)
    {
        if (member is INamedTypeSymbol type) Console.WriteLine(Heading(type));
        if (member is INamespaceOrTypeSymbol inner) List(inner);
        else Console.WriteLine("    " + member.ToDisplayString(format));
    }
}

string Heading(INamedTypeSymbol type)
{
    string modifier = type.IsValueType ? "" : type.IsStatic ? "static " : type.IsAbstract ? "abstract " : type.IsSealed ? "sealed " : "";
    var bases = type.Interfaces.Prepend(type.EnumUnderlyingType ?? type.BaseType)
        .Where(other => other is { SpecialType: not (SpecialType.System_Object or SpecialType.System_ValueType) })
        .Select(other => other.ToDisplayString(format));
    string name = type.ToDisplayString(format.WithKindOptions(SymbolDisplayKindOptions.IncludeTypeKeyword));
    return modifier + name + (bases.Any() ? " : " + string.Join(", ", bases) : "");
}
