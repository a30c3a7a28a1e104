//! Images built from the formats' descriptions, with none of the crate's code.

pub const DOS_ORDER: [usize; 16] = [0, 7, 14, 6, 13, 5, 12, 4, 11, 3, 10, 2, 9, 1, 8, 15];
pub const PRODOS_ORDER: [usize; 16] = [0, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15];

pub const WRITABLE: [&str; 8] = ["dsk", "do", "po", "nib", "woz", "2mg", "2img", "hdv"];

pub const FLOPPY_SIZE: usize = 143_360;

const DISK_BYTES: &[u8; 64] = b"\x96\x97\x9A\x9B\x9D\x9E\x9F\xA6\xA7\xAB\xAC\xAD\xAE\xAF\xB2\xB3\
    \xB4\xB5\xB6\xB7\xB9\xBA\xBB\xBC\xBD\xBE\xBF\xCB\xCD\xCE\xCF\xD3\xD6\xD7\xD9\xDA\xDB\xDC\xDD\xDE\xDF\xE5\xE6\xE7\
    \xE9\xEA\xEB\xEC\xED\xEE\xEF\xF2\xF3\xF4\xF5\xF6\xF7\xF9\xFA\xFB\xFC\xFD\xFE\xFF";

pub fn random(seed: u64, len: usize) -> Vec<u8> {
    let mut bytes = vec![0; len];
    fastrand::Rng::with_seed(seed).fill(&mut bytes);
    bytes
}

pub fn address_field(track: u8, sector: u8) -> Vec<u8> {
    let numbers = [254, track, sector, 0xFE ^ track ^ sector].map(|n| [n >> 1 | 0xAA, n | 0xAA]);
    [
        &[0xD5, 0xAA, 0x96],
        numbers.as_flattened(),
        &[0xDE, 0xAA, 0xEB],
    ]
    .concat()
}

pub fn data_field(data: &[u8]) -> Vec<u8> {
    let pair = |index: usize| {
        data.get(index)
            .map_or(0, |byte| (byte & 1) << 1 | byte >> 1 & 1)
    };
    let low = (0..86).map(|index| pair(index) | pair(index + 86) << 2 | pair(index + 172) << 4);
    let values: Vec<u8> = [0]
        .into_iter()
        .chain(low)
        .chain(data.iter().map(|byte| byte >> 2))
        .chain([0])
        .collect();
    let nibbles = values
        .windows(2)
        .map(|pair| DISK_BYTES[usize::from(pair[0] ^ pair[1])]);
    [0xD5, 0xAA, 0xAD]
        .into_iter()
        .chain(nibbles)
        .chain([0xDE, 0xAA, 0xEB])
        .collect()
}

/// A floppy's sectors in the order in which they pass the head.
#[derive(Clone)]
pub struct Sectors(pub Vec<u8>);

impl Sectors {
    pub fn random(seed: u64) -> Self {
        Self(random(seed, FLOPPY_SIZE))
    }

    pub fn get(&self, track: u8, sector: u8) -> &[u8] {
        &self.0[(usize::from(track) * 16 + usize::from(sector)) * 256..][..256]
    }

    pub fn set(&mut self, track: u8, sector: u8, data: &[u8]) {
        self.0[(usize::from(track) * 16 + usize::from(sector)) * 256..][..data.len()]
            .copy_from_slice(data);
    }

    pub fn in_order(&self, order: [usize; 16]) -> Vec<u8> {
        let mut image = vec![0; FLOPPY_SIZE];
        for (index, sector) in self.0.chunks(256).enumerate() {
            image[(index / 16 * 16 + order[index % 16]) * 256..][..256].copy_from_slice(sector);
        }
        image
    }

    fn fields(&self, track: u8) -> impl Iterator<Item = [Vec<u8>; 2]> {
        (0..16).map(move |sector| {
            [
                address_field(track, sector),
                data_field(self.get(track, sector)),
            ]
        })
    }

    pub fn nib(&self) -> Vec<u8> {
        let sectors = (0..35).flat_map(|track| self.fields(track));
        sectors
            .flat_map(|[address, data]| [vec![0xFF; 47], address, vec![0xFF; 6], data].concat())
            .collect()
    }

    pub fn tracks(&self) -> Vec<String> {
        let sector = |[address, data]: [Vec<u8>; 2]| {
            [syncs(16), cells(&address), syncs(7), cells(&data)].concat()
        };
        (0..35)
            .map(|track| self.fields(track).map(sector).collect())
            .collect()
    }

    /// One image of every kind, with its extension.
    pub fn in_every_format(&self) -> Vec<(&'static str, Vec<u8>)> {
        vec![
            ("dsk", self.in_order(DOS_ORDER)),
            ("do", self.in_order(DOS_ORDER)),
            ("po", self.in_order(PRODOS_ORDER)),
            ("nib", self.nib()),
            ("woz", Woz::new(1, self.tracks()).bytes()),
            ("woz", Woz::new(2, self.tracks()).bytes()),
            ("2mg", two_img(0, 0, &self.in_order(DOS_ORDER))),
            ("2mg", two_img(1, 0, &self.in_order(PRODOS_ORDER))),
            ("2mg", two_img(2, 0, &self.nib())),
        ]
    }
}

pub fn syncs(count: usize) -> String {
    "1111111100".repeat(count)
}

pub fn cells(nibbles: &[u8]) -> String {
    let cell = |nibble: u8, bit: u8| char::from(b'0' + (nibble >> bit & 1));
    nibbles
        .iter()
        .flat_map(|&nibble| (0..8).rev().map(move |bit| cell(nibble, bit)))
        .collect()
}

pub const COMMENT: &[u8] = b"a comment that must survive";

pub fn two_img(format: u32, flags: u32, data: &[u8]) -> Vec<u8> {
    let len = data.len() as u32;
    let fields = [
        format,
        flags,
        len / 512,
        64,
        len,
        64 + len,
        COMMENT.len() as u32,
        0,
        0,
        0,
        0,
        0,
        0,
    ];
    [
        b"2IMGTEST\x40\0\x01\0",
        fields.map(u32::to_le_bytes).as_flattened(),
        data,
        COMMENT,
    ]
    .concat()
}

pub struct Woz {
    pub version: u8,
    pub info: Vec<u8>,
    pub map: [u8; 160],
    /// Each as ones and zeros.
    pub tracks: Vec<String>,
    pub last_chunk: (&'static [u8; 4], Vec<u8>),
}

impl Woz {
    pub fn new(version: u8, tracks: Vec<String>) -> Self {
        let mut info = vec![0; 60];
        (info[0], info[1], info[39]) = (version, 1, 32);
        let place = |quarter: usize| {
            Some((quarter + 1) / 4).filter(|&track| quarter % 4 != 2 && track < tracks.len())
        };
        let map = std::array::from_fn(|quarter| place(quarter).unwrap_or(255) as u8);
        Self {
            version,
            info,
            map,
            tracks,
            last_chunk: (b"XTRA", COMMENT.to_vec()),
        }
    }

    pub fn bytes(&self) -> Vec<u8> {
        let (mut table, mut tracks) = (Vec::new(), Vec::new());
        for (index, track) in (0..).zip(&self.tracks) {
            let mut record = [0; 6656];
            for (position, _) in track.match_indices('1') {
                record[position / 8] |= 0x80 >> (position % 8);
            }
            let (bits, bytes) = (track.len() as u16, track.len().div_ceil(8) as u16);
            match self.version {
                1 => record[6646..6652]
                    .copy_from_slice([bytes, bits, 0xFFFF].map(u16::to_le_bytes).as_flattened()),
                _ => table.extend(
                    [3 + 13 * index, 13, bits, 0]
                        .map(u16::to_le_bytes)
                        .as_flattened(),
                ),
            }
            tracks.extend(record);
        }
        table.resize(if self.version == 1 { 0 } else { 1280 }, 0);
        let chunk =
            |name: &[u8; 4], data: &[u8]| [name, &(data.len() as u32).to_le_bytes(), data].concat();
        let body = [
            chunk(b"INFO", &self.info),
            chunk(b"TMAP", &self.map),
            chunk(b"TRKS", &[table, tracks].concat()),
            chunk(self.last_chunk.0, &self.last_chunk.1),
        ]
        .concat();
        let signature = [
            b'W',
            b'O',
            b'Z',
            b'0' + self.version,
            0xFF,
            b'\n',
            b'\r',
            b'\n',
        ];
        [&signature[..], &crc32fast::hash(&body).to_le_bytes(), &body].concat()
    }
}
