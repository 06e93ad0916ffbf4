//! Reads just enough of a Java class file to see where it comes from, and whether it can be started.

const PUBLIC_STATIC: u16 = 0x0009;

/// The kinds of `main` method, the best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Main {
    /// `public static void main(String[])`
    Classic,
    /// Not public, not static or without arguments, which Java 25 starts too.
    Modern,
}

pub(super) struct Class {
    pub(super) main: Option<Main>,
    /// The name of the file that it was compiled from.
    pub(super) source: Option<String>,
}

/// The layout is that of the Java Virtual Machine Specification, chapter 4.
pub(super) fn read(class: &[u8]) -> Option<Class> {
    // After the magic number and the version.
    let mut reader = Reader(class.get(8..)?);
    let texts = reader.constant_pool()?;
    let text = |index: u16| texts.get(usize::from(index)).copied().unwrap_or_default();
    // Flags, name and superclass, then the interfaces.
    reader.take(6)?;
    let interfaces = reader.number()?;
    reader.take(2 * usize::from(interfaces))?;
    let _fields = reader.members()?;
    let methods = reader.members()?.into_iter().filter(|&[_, name, _]| text(name) == b"main");
    let kinds = methods.filter_map(|[flags, _, signature]| match text(signature) {
        b"([Ljava/lang/String;)V" if flags & PUBLIC_STATIC == PUBLIC_STATIC => Some(Main::Classic),
        b"([Ljava/lang/String;)V" | b"()V" => Some(Main::Modern),
        _ => None,
    });
    let source = reader.attributes()?.into_iter().find(|&(name, _)| text(name) == b"SourceFile");
    let source = source.and_then(|(_, value)| Reader(value).number());
    let source = source.map(|name| String::from_utf8_lossy(text(name)).into_owned());
    Some(Class { main: kinds.min(), source })
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn take(&mut self, length: usize) -> Option<&'a [u8]> {
        self.0.split_off(..length)
    }

    fn number(&mut self) -> Option<u16> {
        Some(u16::from_be_bytes(self.take(2)?.try_into().ok()?))
    }

    /// The bytes of each constant, by its index.
    fn constant_pool(&mut self) -> Option<Vec<&'a [u8]>> {
        let (count, mut pool) = (self.number()?.into(), vec![&[][..]]);
        while pool.len() < count {
            let length = match self.take(1)?[0] {
                1 => self.number()?.into(),
                7 | 8 | 16 | 19 | 20 => 2,
                15 => 3,
                // A long or a double takes two places.
                5 | 6 => {
                    pool.push(&[]);
                    8
                }
                _ => 4,
            };
            pool.push(self.take(length)?);
        }
        Some(pool)
    }

    /// The flags, the name and the signature of each field or method.
    fn members(&mut self) -> Option<Vec<[u16; 3]>> {
        let mut members = Vec::new();
        for _ in 0..self.number()? {
            members.push([self.number()?, self.number()?, self.number()?]);
            self.attributes()?;
        }
        Some(members)
    }

    /// The name and the value of each.
    fn attributes(&mut self) -> Option<Vec<(u16, &'a [u8])>> {
        let mut attributes = Vec::new();
        for _ in 0..self.number()? {
            let name = self.number()?;
            let length = u32::from_be_bytes(self.take(4)?.try_into().ok()?);
            attributes.push((name, self.take(length as usize)?));
        }
        Some(attributes)
    }
}
