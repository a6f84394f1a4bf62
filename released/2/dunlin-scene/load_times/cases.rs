//! Scenes of any size.

pub struct Case {
    /// It names what `usual` counts.
    pub title: &'static str,
    pub usual: usize,
    /// The text of the scene, and that of the file `map` beside it.
    pub write: fn(usize) -> (String, String),
}

const fn case(title: &'static str, usual: usize, write: fn(usize) -> (String, String)) -> Case {
    Case { title, usual, write }
}

pub const ALL: &[Case] = &[
    case("Agents, by `count`", 100_000, |count| {
        let agents = format!("agents = [{{ kind = 'a', count = {count} }}]");
        alone(format!("world.size = [1000, 1000]\nkinds.a = {{}}\n{agents}"))
    }),
    case("Named agents, each with a goal", 10_000, |count| alone(named_agents(count))),
    case("Named agents on tiles", 10_000, |count| {
        alone(format!(
            "world = {{ space = 'tiles', size = [1000, 1000] }}\n{}",
            named_agents(count)
        ))
    }),
    case("Agents on a map's named points", 10_000, |count| {
        let point = |nth| format!("<object name='p{nth}' x='{}' y='{}'/>", nth % 400, nth / 400);
        let agent = |nth| format!("[[agents]]\nkind = 'a'\nposition = 'p{nth}'\n");
        let scene = format!("world.map = 'map'\nkinds.a = {{}}\n{}", each(count, agent));
        (scene, tmx(400, &format!("<objectgroup>{}</objectgroup>", each(count, point))))
    }),
    case("Obstacles, and as many agents", 10_000, |count| {
        let side = count.isqrt() + 1;
        let circle = |nth| {
            let center = [nth % side * 4, nth / side * 4];
            format!("[[obstacles]]\nshape = 'circle'\ncenter = {center:?}\nradius = 1\n")
        };
        let agents = format!("agents = [{{ kind = 'a', count = {count} }}]");
        let size = [side * 4; 2];
        alone(format!("world.size = {size:?}\nkinds.a = {{}}\n{agents}\n{}", each(count, circle)))
    }),
    case("Kinds, with 100 agents each", 100, |count| {
        let kind = |nth| {
            format!(
                "[kinds.k{nth}]\nbehaviors = [{{ type = 'flee', target = 'k0' }}, {{ type = 'cohesion' }}]\n\
                 [[agents]]\nkind = 'k{nth}'\ncount = 100\n"
            )
        };
        alone(format!("world.size = [1000, 1000]\n{}", each(count, kind)))
    }),
    case("Tiles of a text layout", TILES, |tiles| on_tiles(grid(tiles, ["#", "."], "\n"))),
    case("The same as a 2D world", TILES, |tiles| {
        ("world.map = 'map'".into(), grid(tiles, ["#", "."], "\n"))
    }),
    case("Tiles of a Moving AI map", TILES, |tiles| {
        let (side, rows) = (tiles.isqrt(), grid(tiles, ["@", "."], "\n"));
        on_tiles(format!("type octile\nheight {side}\nwidth {side}\nmap\n{rows}"))
    }),
    case("Tiles of Tiled XML", TILES, |tiles| {
        let (side, data) = (tiles.isqrt(), numbers(tiles));
        let size = format!("width='{side}' height='{side}'");
        let layer =
            format!("<layer name='Walls' {size}><data encoding='csv'>{data}</data></layer>");
        on_tiles(tmx(side, &layer))
    }),
    case("Tiles of Tiled JSON", TILES, |tiles| {
        let (side, data) = (tiles.isqrt(), numbers(tiles));
        let size = format!(r#""width": {side}, "height": {side}"#);
        on_tiles(format!(
            r#"{{ "orientation": "orthogonal", {size}, "tilewidth": 1, "tileheight": 1,
                "layers": [{{ "name": "Walls", {size}, "data": [{data}] }}] }}"#
        ))
    }),
    case("Tiles of an LDtk level", TILES, |tiles| {
        let (side, data) = (tiles.isqrt(), numbers(tiles));
        on_tiles(format!(
            r#"{{ "identifier": "a", "layerInstances": [{{ "__identifier": "Walls", "__gridSize": 8,
                "__type": "IntGrid", "__cWid": {side}, "__cHei": {side}, "intGridCsv": [{data}] }}] }}"#
        ))
    }),
    case("Square faces of an OBJ level, baked", 2_500, |faces| {
        let side = faces.isqrt();
        let square = |nth| {
            let (x, z) = (nth % side, nth / side);
            let corners = [[x, z], [x, z + 1], [x + 1, z + 1], [x + 1, z]];
            corners.map(|[x, z]| format!("v {x} 0 {z}\n")).concat() + "f -4 -3 -2 -1\n"
        };
        ("world = { space = '3d', map = 'map' }".into(), each(side * side, square))
    }),
];

const TILES: usize = 1_000_000;

fn alone(scene: String) -> (String, String) {
    (scene, String::new())
}

fn on_tiles(map: String) -> (String, String) {
    ("world = { space = 'tiles', map = 'map' }".into(), map)
}

fn each(count: usize, write: impl Fn(usize) -> String) -> String {
    (0..count).map(write).collect()
}

fn named_agents(count: usize) -> String {
    let agent = |nth| {
        let (position, next) = ([nth % 1000, nth / 1000], (nth + 1) % count);
        format!(
            "[[agents]]\nkind = 'a'\nname = 'a{nth}'\nposition = {position:?}\ngoal = 'a{next}'\n"
        )
    };
    format!("kinds.a = {{}}\n{}", each(count, agent))
}

/// A square of about so many `tiles`, with a block of wall in every 16 by 16.
fn grid(tiles: usize, [wall, floor]: [&str; 2], line_end: &str) -> String {
    let side = tiles.isqrt();
    let tile = |x: usize, y: usize| if x % 16 < 8 && y % 16 < 8 { wall } else { floor };
    each(side, |y| (0..side).map(|x| tile(x, y)).collect::<String>() + line_end)
}

fn numbers(tiles: usize) -> String {
    grid(tiles, ["1,", "0,"], "").trim_end_matches(',').into()
}

fn tmx(side: usize, body: &str) -> String {
    let size = format!("width='{side}' height='{side}' tilewidth='1' tileheight='1'");
    format!("<map orientation='orthogonal' {size}>{body}</map>")
}
