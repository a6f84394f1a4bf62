//! The C library's declarations in C#.
//!
//! Functions and enums are generated. A public struct is written by hand, with properties and options in
//! place of flags, and a test holds it to a generated table of offsets.

use heck::{ToLowerCamelCase, ToUpperCamelCase};

use super::library::{
    Enum, Field, Function, Library, Number, Parameter, Passing, Returns, Struct, Type,
};
use super::text::{fits, generated, indented};
use crate::derived::Derived;

/// A type has its C name without `Dunlin`, but for these.
const RENAMED: &[(&str, &str)] = &[
    ("DunlinAgent", "AgentState"),
    ("DunlinArea", "AreaDef"),
    ("DunlinBatch", "BatchDef"),
    ("DunlinCost", "KindCost"),
    ("DunlinEvent", "AgentEvent"),
    ("DunlinEventType", "AgentEventType"),
    ("DunlinGround", "GroundOptions"),
    ("DunlinGroundEdit", "GroundEditDef"),
    ("DunlinLink", "LinkOptions"),
    ("DunlinMotion", "AgentMotion"),
    ("DunlinMoves", "TileMoves"),
    ("DunlinNavmeshQuery", "NavmeshQueryDef"),
    ("DunlinObstacle", "ObstacleDef"),
    ("DunlinOrder", "OrderOptions"),
    ("DunlinPose", "AgentPose"),
    ("DunlinQuery", "AgentQuery"),
    ("DunlinResult", "ErrorCode"),
    ("DunlinRole", "DebugRole"),
    ("DunlinRoute", "RouteSummary"),
    ("DunlinShape", "ShapeType"),
    ("DunlinSpace", "WorldSpace"),
    ("DunlinSpawn", "SpawnOptions"),
    ("DunlinTile", "TileState"),
    ("DunlinWorldDef", "WorldOptions"),
];

/// The types that a game never sees. A struct that is listed here is generated whole.
const INTERNAL: &[&str] = &[
    "DunlinArea",
    "DunlinBatch",
    "DunlinBehaviorDef",
    "DunlinGroundEdit",
    "DunlinGroundEditType",
    "DunlinNavmeshQuery",
    "DunlinNavmeshQueryType",
    "DunlinObstacle",
    "DunlinProbeShape",
    "DunlinRoute",
    "DunlinShape",
    "DunlinSide",
    "DunlinSteering",
    "DunlinSteeringType",
];

const LIBRARY_NAME: &str = "\
#if UNITY_IOS && !UNITY_EDITOR
        private const string Library = \"__Internal\";
#else
        private const string Library = \"dunlin_c\";
#endif
";

pub fn derive(library: &Library) -> Vec<Derived> {
    let engine = |file: &str| format!("bindings/csharp/unity/Runtime/Engine/{file}");
    let enums = namespace("Dunlin", library.enums.iter().map(enumeration));
    let internal = library.structs.iter().filter(|one| INTERNAL.contains(&one.name.as_str()));
    let structs = namespace("Dunlin", internal.map(structure));
    let interop = "using System.Runtime.InteropServices;\n\n";
    vec![
        generated(&engine("Data/Enums.cs"), &enums),
        generated(&engine("Native/Structs.cs"), &format!("{interop}{structs}")),
        generated(
            &engine("Native/NativeMethods.cs"),
            &format!("using System;\n{interop}{}", native_methods(library)),
        ),
        generated("bindings/csharp/tests/NativeLayouts.cs", &native_layouts(library)),
    ]
}

fn native_methods(library: &Library) -> String {
    let functions = library.functions.iter().filter(|function| !function.is_wasm_only);
    let imports: String = functions.map(|function| format!("\n{}", import(function))).collect();
    format!(
        "namespace Dunlin
{{
    /// <summary>The functions of dunlin.h.</summary>
    internal static unsafe class NativeMethods
    {{
{LIBRARY_NAME}{imports}    }}
}}
"
    )
}

fn import(function: &Function) -> String {
    let returns = match &function.returns {
        Returns::Nothing => "void".to_owned(),
        Returns::Value(ty) => type_name(ty),
        Returns::Pointer(ty) => format!("{}*", type_name(ty)),
    };
    let parameters: Vec<_> = function.parameters.iter().map(parameter).collect();
    let attribute = "[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]";
    let head = format!("internal static extern {returns} {}(", function.name);
    let mut declaration = indented(8, &format!("{head}{});", parameters.join(", ")));
    if !fits(&declaration) {
        declaration = indented(8, &format!("{head}\n    {});", parameters.join(", ")));
    }
    indented(8, attribute) + &declaration
}

fn parameter(Parameter { name, ty, passing }: &Parameter) -> String {
    let (name, ty) = (name.to_lower_camel_case(), type_name(ty));
    match passing {
        Passing::Value | Passing::Handle => format!("{ty} {name}"),
        // A `SafeHandle` is closed by the time that it frees itself, so it passes the bare pointer.
        Passing::Freed => format!("IntPtr {name}"),
        Passing::Text => format!("{ty}[] {name}"),
        Passing::Array | Passing::Count => format!("{ty}* {name}"),
        Passing::In => format!("in {ty} {name}"),
        Passing::Out => format!("out {ty} {name}"),
        Passing::InOut => format!("ref {ty} {name}"),
    }
}

fn enumeration(source: &Enum) -> String {
    let access = if INTERNAL.contains(&source.name.as_str()) { "internal" } else { "public" };
    let members = source.members.iter().enumerate().map(|(value, member)| {
        let name = match member.name.as_str() {
            "2D" => "TwoD".to_owned(),
            "3D" => "ThreeD".to_owned(),
            name => name.to_upper_camel_case(),
        };
        format!("{}{name} = {value},\n", summary(&member.doc))
    });
    let head = format!("{}{access} enum {}", summary(&source.doc), renamed(&source.name));
    block(&head, &members.collect::<String>())
}

fn structure(source: &Struct) -> String {
    let fields = source.fields.iter().map(|field| {
        let (ty, name) = (type_name(&field.ty), field_name(source, field));
        match field.length {
            Some(length) => format!("internal unsafe fixed {ty} {name}[{length}];\n"),
            None if field.is_pointer && !matches!(field.ty, Type::Opaque(_)) => {
                format!("internal unsafe {ty}* {name};\n")
            }
            None => format!("internal {ty} {name};\n"),
        }
    });
    let head = format!(
        "{}[StructLayout(LayoutKind.Sequential)]\ninternal struct {}",
        summary(&source.doc),
        renamed(&source.name)
    );
    block(&head, &fields.collect::<String>())
}

fn native_layouts(library: &Library) -> String {
    // A struct with pointers has another layout here, and is generated whole.
    let rows = library.structs.iter().filter(|source| !source.holds_pointers()).map(|source| {
        let fields = source
            .fields
            .iter()
            .map(|field| format!("\n    (\"{}\", {})", field_name(source, field), field.offset));
        let (name, size) = (renamed(&source.name), source.layout.size());
        format!("new Layout(typeof({name}), {size},{}),\n", fields.collect::<Vec<_>>().join(","))
    });
    let rows = indented(4, &rows.collect::<String>());
    let table = format!("internal static readonly Layout[] All =\n{{\n{rows}}};");
    let doc =
        summary("The size of each struct of dunlin.h and the offsets of its fields, in bytes.");
    namespace("Dunlin.Tests", [block(&(doc + "internal static class NativeLayouts"), &table)])
}

fn field_name(owner: &Struct, field: &Field) -> String {
    match owner.begins_with_size() && field.offset == 0 {
        true => "StructSize".to_owned(),
        false => field.name.to_upper_camel_case(),
    }
}

fn type_name(ty: &Type) -> String {
    match ty {
        Type::Number(Number::Char | Number::U8) => "byte".to_owned(),
        Type::Number(Number::U16) => "ushort".to_owned(),
        // Lengths and indices are signed in .NET.
        Type::Number(Number::U32 | Number::I32) => "int".to_owned(),
        Type::Number(Number::U64) => "ulong".to_owned(),
        Type::Number(Number::F32) => "float".to_owned(),
        Type::Number(Number::F64) => "double".to_owned(),
        Type::Alias(name, _) | Type::Struct(name) => renamed(name).to_owned(),
        Type::Opaque(name) => format!("{}Handle", renamed(name)),
        Type::Address => "IntPtr".to_owned(),
    }
}

fn renamed(name: &str) -> &str {
    let exception = RENAMED.iter().find(|(in_c, _)| *in_c == name);
    exception.map_or(name.trim_start_matches("Dunlin"), |(_, in_csharp)| in_csharp)
}

/// A doc comment. The names in backticks are spelled as they are in C#.
fn summary(doc: &str) -> String {
    let escaped = doc.replace('&', "&amp;").replace('<', "&lt;");
    let parts = escaped.split('`').enumerate().map(|(nth, part)| match nth % 2 {
        0 => part.to_owned(),
        _ => format!("<c>{}</c>", renamed(part).to_upper_camel_case()),
    });
    format!("/// <summary>{}</summary>\n", parts.collect::<String>())
}

fn namespace(name: &str, types: impl IntoIterator<Item = String>) -> String {
    block(&format!("namespace {name}"), &Vec::from_iter(types).join("\n"))
}

fn block(head: &str, body: &str) -> String {
    format!("{head}\n{{\n{}}}\n", indented(4, body))
}
