//! Tiled's `.tmx` maps and `.tsx` tilesets.

use std::str::FromStr;

use roxmltree::{Document, Node, ParsingOptions};

use super::document::{self, Map, NO_IMAGE, Object, Tileset, TilesetEntry};
use crate::{Problem, Size};

pub fn map(text: &str) -> Result<Map, Problem> {
    let document = parse(text, "map")?;
    let root = document.root_element();
    let mut map = Map::new(
        size(root, "width", "height")?,
        size(root, "tilewidth", "tileheight")?,
        root.attribute("orientation").unwrap_or("orthogonal"),
        root.attribute("infinite") == Some("1"),
    )?;
    for node in children(root, "tileset") {
        let first = number(node, "firstgid")?;
        map.tilesets.push(match node.attribute("source") {
            Some(name) => TilesetEntry::File {
                first,
                name: name.into(),
            },
            None => TilesetEntry::Inside {
                first,
                tileset: tileset(node)?,
            },
        });
    }

    let is_shown = |node: Node| {
        !node
            .ancestors()
            .any(|n| n.attribute("visible") == Some("0"))
    };
    // A tileset has objects of its own, which are the shapes of its tiles.
    let is_ours = |node: &Node| !node.ancestors().any(|n| n.has_tag_name("tileset"));
    for node in root.descendants().filter(is_ours) {
        match node.tag_name().name() {
            "data" if is_shown(node) => add_layer(&mut map, node)?,
            "object" => map.objects.push(Object {
                name: node.attribute("name").unwrap_or_default().into(),
                x: number(node, "x")?,
                y: number(node, "y")?,
                height: number(node, "height")?,
                gid: Some(number(node, "gid")?).filter(|&gid| gid != 0),
            }),
            _ => {}
        }
    }
    Ok(map)
}

pub fn tileset_file(text: &str) -> Result<Tileset, Problem> {
    tileset(parse(text, "tileset")?.root_element())
}

fn parse<'a>(text: &'a str, root: &str) -> Result<Document<'a>, Problem> {
    // Early versions of Tiled wrote a DOCTYPE.
    let options = ParsingOptions {
        allow_dtd: true,
        ..ParsingOptions::default()
    };
    let document = Document::parse_with_options(text, options)
        .map_err(|error| Problem::Tiled(error.to_string()))?;
    if !document.root_element().has_tag_name(root) {
        return Err(Problem::Tiled(format!("this is not a {root} from Tiled")));
    }
    Ok(document)
}

fn tileset(node: Node) -> Result<Tileset, Problem> {
    let image = children(node, "image").next();
    let image = image.ok_or_else(|| problem(node, NO_IMAGE))?;
    Ok(Tileset {
        tile: size(node, "tilewidth", "tileheight")?,
        margin: number::<u16>(node, "margin")?.into(),
        spacing: number::<u16>(node, "spacing")?.into(),
        image: image.attribute("source").unwrap_or_default().into(),
        transparent: image.attribute("trans").and_then(document::colour),
    })
}

fn add_layer(map: &mut Map, data: Node) -> Result<(), Problem> {
    let text = data.text().unwrap_or_default();
    let added = match data.attribute("encoding") {
        Some("csv") => {
            let ids = text.trim().trim_end_matches(',').split(',').map(|id| {
                let wrong = |_| problem(data, &format!("{:?} is not a tile's number", id.trim()));
                id.trim().parse().map_err(wrong)
            });
            map.add_layer(ids.collect::<Result<_, _>>()?)
        }
        Some(_) => map.add_encoded_layer(text, data.attribute("compression").unwrap_or_default()),
        None => {
            let ids = children(data, "tile").map(|tile| number(tile, "gid"));
            map.add_layer(ids.collect::<Result<_, _>>()?)
        }
    };
    added.map_err(|message| problem(data, &message))
}

fn children<'a, 'input>(
    node: Node<'a, 'input>,
    name: &'static str,
) -> impl Iterator<Item = Node<'a, 'input>> {
    node.children().filter(move |node| node.has_tag_name(name))
}

fn size(node: Node, width: &str, height: &str) -> Result<Size, Problem> {
    Ok(Size::new(number(node, width)?, number(node, height)?))
}

/// Tiled leaves out an attribute that is 0.
fn number<T: FromStr + Default>(node: Node, name: &str) -> Result<T, Problem> {
    let Some(text) = node.attribute(name) else {
        return Ok(T::default());
    };
    let wrong = |_| problem(node, &format!("{name} cannot be {text:?}"));
    text.trim().parse().map_err(wrong)
}

fn problem(node: Node, message: &str) -> Problem {
    let line = node.document().text_pos_at(node.range().start).row;
    Problem::Tiled(format!("line {line}: {message}"))
}
