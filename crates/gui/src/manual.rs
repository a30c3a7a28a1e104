//! The manual's pages, built in from `docs` and parsed into blocks.

use std::sync::LazyLock;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

static FILES: &[(&str, &str)] = &include!(concat!(env!("OUT_DIR"), "/pages.rs"));
static PICTURES: &[(&str, &[u8])] = &include!(concat!(env!("OUT_DIR"), "/pictures.rs"));

/// These pages come first. The rest follow in the order of their names.
const FIRST: [&str; 4] = ["tutorial.md", "window.md", "panels.md", "double-hi-res.md"];

pub static PAGES: LazyLock<Vec<Page>> = LazyLock::new(|| {
    let mut pages: Vec<_> = FILES
        .iter()
        .map(|&(file, text)| Page {
            file,
            blocks: parse(text),
        })
        .collect();
    pages.sort_by_key(|page| {
        FIRST
            .iter()
            .position(|first| *first == page.file)
            .unwrap_or(FIRST.len())
    });
    pages
});

pub struct Page {
    pub file: &'static str,
    pub blocks: Vec<Block>,
}

#[derive(Debug, PartialEq)]
pub enum Block {
    Heading {
        level: u8,
        text: String,
    },
    Paragraph(Vec<Span>),
    /// An item of a list, with its bullet or number.
    Item {
        marker: String,
        text: Vec<Span>,
    },
    Code(String),
    /// Rows of cells. The first row is the heading.
    Table(Vec<Vec<Vec<Span>>>),
    Picture {
        file: String,
        caption: String,
    },
}

/// Text in one style.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Span {
    pub text: String,
    pub is_code: bool,
    pub is_strong: bool,
    pub is_italic: bool,
    pub link: Option<String>,
}

/// A block of a page, by their indices.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Target {
    pub page: usize,
    pub block: usize,
}

impl Page {
    pub fn title(&self) -> &str {
        self.headings().next().map_or(self.file, |(_, text)| text)
    }

    /// Each heading, with the index of its block.
    pub fn headings(&self) -> impl Iterator<Item = (usize, &str)> {
        self.blocks
            .iter()
            .enumerate()
            .filter_map(|(index, block)| match block {
                Block::Heading { text, .. } => Some((index, text.as_str())),
                _ => None,
            })
    }
}

impl Block {
    pub fn plain_text(&self) -> String {
        match self {
            Self::Heading { text, .. } | Self::Code(text) | Self::Picture { caption: text, .. } => {
                text.clone()
            }
            Self::Paragraph(text) | Self::Item { text, .. } => plain(text),
            Self::Table(rows) => rows
                .iter()
                .flatten()
                .map(|cell| plain(cell) + " ")
                .collect(),
        }
    }
}

pub fn plain(spans: &[Span]) -> String {
    spans.iter().map(|span| span.text.as_str()).collect()
}

/// Where a link such as `disks.md#formats` leads from a page, if that is within the manual.
pub fn follow_link(from: usize, link: &str) -> Option<Target> {
    let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
    let page = match file {
        "" => from,
        _ => PAGES.iter().position(|page| page.file == file)?,
    };
    let letters = |text: &str| {
        text.to_lowercase()
            .replace(|letter: char| !letter.is_alphanumeric(), "")
    };
    let heading = PAGES[page]
        .headings()
        .find(|(_, text)| letters(text) == letters(anchor));
    Some(Target {
        page,
        block: heading.map_or(0, |(block, _)| block),
    })
}

/// A PNG file that a page shows.
pub fn picture(file: &str) -> Option<&'static [u8]> {
    let (_, bytes) = PICTURES
        .iter()
        .find(|(name, _)| file.strip_prefix("images/") == Some(name))?;
    Some(bytes)
}

fn parse(markdown: &str) -> Vec<Block> {
    let mut reader = Reader::default();
    for event in Parser::new_ext(markdown, Options::ENABLE_TABLES) {
        match event {
            Event::Start(tag) => reader.start(tag),
            Event::End(tag) => reader.end(tag),
            Event::Text(text) => reader.push(&text, false),
            Event::Code(text) => reader.push(&text, true),
            Event::SoftBreak | Event::HardBreak => reader.push(" ", false),
            _ => {}
        }
    }
    reader.blocks
}

#[derive(Default)]
struct Reader {
    blocks: Vec<Block>,
    /// The text of the block or cell that is being read, and the style of what comes next.
    spans: Vec<Span>,
    style: Span,
    rows: Vec<Vec<Vec<Span>>>,
    /// The next number of a numbered list.
    number: Option<u64>,
    /// The bullet or number of the item that is being read.
    marker: Option<String>,
}

impl Reader {
    fn push(&mut self, text: &str, is_code: bool) {
        self.spans.push(Span {
            text: text.into(),
            is_code,
            ..self.style.clone()
        });
    }

    fn start(&mut self, tag: Tag) {
        match tag {
            Tag::Strong => self.style.is_strong = true,
            Tag::Emphasis => self.style.is_italic = true,
            Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. } => {
                self.style.link = Some(dest_url.to_string());
            }
            Tag::TableHead | Tag::TableRow => self.rows.push(Vec::new()),
            Tag::CodeBlock(_) => self.end_paragraph(),
            Tag::List(first) => {
                self.end_paragraph();
                self.number = first;
            }
            Tag::Item => {
                self.marker = Some(
                    self.number
                        .map_or("•".into(), |number| format!("{number}.")),
                );
                self.number = self.number.map(|number| number + 1);
            }
            _ => {}
        }
    }

    fn end(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::Strong => self.style.is_strong = false,
            TagEnd::Emphasis => self.style.is_italic = false,
            TagEnd::Link => self.style.link = None,
            TagEnd::Paragraph | TagEnd::Item => self.end_paragraph(),
            TagEnd::Heading(level) => {
                let text = self.take_text();
                self.blocks.push(Block::Heading {
                    level: level as u8,
                    text,
                });
            }
            TagEnd::CodeBlock => {
                let text = self.take_text();
                self.blocks.push(Block::Code(text));
            }
            TagEnd::Image => {
                let (file, caption) =
                    (self.style.link.take().unwrap_or_default(), self.take_text());
                self.blocks.push(Block::Picture { file, caption });
            }
            TagEnd::TableCell => {
                if let Some(row) = self.rows.last_mut() {
                    row.push(std::mem::take(&mut self.spans));
                }
            }
            TagEnd::Table => self
                .blocks
                .push(Block::Table(std::mem::take(&mut self.rows))),
            _ => {}
        }
    }

    fn take_text(&mut self) -> String {
        plain(&std::mem::take(&mut self.spans))
    }

    fn end_paragraph(&mut self) {
        let text = std::mem::take(&mut self.spans);
        if !text.is_empty() {
            self.blocks.push(match self.marker.take() {
                Some(marker) => Block::Item { marker, text },
                None => Block::Paragraph(text),
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markdown_becomes_blocks() {
        let blocks = parse(
            "# A `b`\n\none\n**two**\n\n3. x\n4. y\n\n```\nz\n```\n\n| h | i |\n|-|-|\n| j | k |\n",
        );
        let texts: Vec<_> = blocks.iter().map(Block::plain_text).collect();
        assert_eq!(texts, ["A b", "one two", "x", "y", "z\n", "h i j k "]);
        assert!(
            matches!(&blocks[1], Block::Paragraph(spans) if spans[2].is_strong && !spans[0].is_strong)
        );
        assert!(matches!(&blocks[3], Block::Item { marker, .. } if marker == "4."));
    }

    #[test]
    fn a_link_leads_to_its_heading() {
        let Target { page, block } = follow_link(0, "window.md#keyboard-and-joystick").unwrap();
        assert_eq!(
            PAGES[page].blocks[block].plain_text(),
            "Keyboard and joystick"
        );
        assert_eq!(follow_link(0, "https://example.org/"), None);
    }
}
