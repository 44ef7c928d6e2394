"""Each language's articles, letters and regular plurals, from which the tables are built."""

import unicodedata
from dataclasses import dataclass, field

# Unicode does not take these letters apart.
BARE_LETTERS = {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe"}
HIRAGANA = {chr(code): chr(code - 0x60) for code in range(ord("ァ"), ord("ヶ") + 1)}


@dataclass(frozen=True)
class Rules:
    articles: str = ""
    elided: str = ""
    """Articles that lose their vowel to an apostrophe."""
    letters: str = "й"
    """Accented letters that keep their accents."""
    ands: str = ""
    """What "&" stands for."""
    endings: str = ""
    """Each "one>many,many", without accents. The longest that fits wins. "^" starts a word."""
    attested: str = ""
    """A pattern for the dictionary's forms of a word that may be its plural."""
    folding: dict[str, str] = field(default_factory=dict)
    variants: tuple[dict[str, str], ...] = ()
    rewrites: tuple[tuple[str, str], ...] = ()


def _long_vowels() -> tuple[tuple[str, str], ...]:
    """ケーキ is けえき too, so the mark for a long vowel becomes that vowel."""
    kana = [chr(code) for code in range(ord("ぁ"), ord("ゔ") + 1)]
    return tuple(
        (f"(?<=[{''.join(k for k in kana if unicodedata.name(k)[-1] == sound)}])ー", vowel)
        for sound, vowel in zip("AIUEO", "あいうえお", strict=True)
    )


RULES = {
    "en": Rules(
        articles="a an the",
        ands="and",
        endings=""">s s>ses,ss x>xes,xs z>zes,zzes,zs ch>ches,chs sh>shes o>oes,os y>ies,ys
            f>ves,fs fe>ves,fes man>men,mans child>children foot>feet,foots tooth>teeth
            goose>geese,gooses mouse>mice,mouses cactus>cacti,cactuses octopus>octopi,octopuses
            person>people,persons ^ox>oxen ^die>dice,dies ^louse>lice fungus>fungi,funguses
            ^larva>larvae,larvas ^antenna>antennae,antennas ^bacterium>bacteria ^oasis>oases""",
    ),
    "es": Rules(
        articles="el la los las un una unos unas",
        letters="ñй",
        ands="y e",
        endings=">es,s a>as e>es o>os i>is,ies u>us,ues z>ces s>ses",
    ),
    "fr": Rules(
        articles="le la les un une des du",
        elided="l",
        ands="et",
        endings=""">s s> x> z> au>aux,aus eu>eux,eus ou>ous,oux al>aux,als ail>ails,aux
            ^ail>ails,aulx ^oeil>yeux ^ciel>cieux,ciels ^monsieur>messieurs ^madame>mesdames
            ^bonhomme>bonshommes ^bal>bals""",
    ),
    "de": Rules(
        articles="der die das den dem des ein eine einen einem einer eines",
        letters="äöüй",
        ands="und",
        # The dictionary supplies the nouns. These are for adjectives, and the nouns that it lacks.
        endings=""">e,en,s e>en er>e,ern es>e bär>bären zeh>zehen kaktus>kakteen,kaktusse
            etikett>etiketten,etiketts kohl>kohlköpfe ^acht>achten""",
        variants=({"ä": "a", "ö": "o", "ü": "u"}, {"ä": "ae", "ö": "oe", "ü": "ue"}),
    ),
    "it": Rules(
        articles="il lo la i gli le uno una",
        elided="l un",
        ands="e ed",
        endings="""o>i e>i a>e io>i,ii co>chi,ci go>ghi,gi ca>che ga>ghe cia>ce,cie gia>ge,gie
            ista>isti,iste ema>emi,eme uomo>uomini ^dio>dei ^bue>buoi ^tempio>templi
            ^braccio>braccia,bracci ^dito>dita ^labbro>labbra ^osso>ossa,ossi ^uovo>uova
            ^ginocchio>ginocchia,ginocchi ^orecchio>orecchie,orecchi ^corno>corna,corni
            ^lenzuolo>lenzuola,lenzuoli ciglio>ciglia,cigli ^muro>muri,mura ^ala>ali ^arma>armi""",
        attested="i$",
    ),
    "pt": Rules(
        articles="o a os as um uma uns umas",
        ands="e",
        endings=""">s r>res,rs z>zes s>ses m>ns al>ais el>eis ol>ois,ols ul>uis il>is,eis
            ao>oes ^mao>maos ^pao>paes ^cao>caes ^grao>graos irmao>irmaos ^orgao>orgaos""",
        attested="(aos|aes|oes)$",
    ),
    "pl": Rules(
        ands="i",
        endings=""">y,e k>ki g>gi l>ly,le a>y,e ka>ki,kie ga>gi,gie ia>ie o>a e>a um>a ek>ki
            ec>ce iec>ce,iece c>ce,ci,cie n>ny,nie s>sy,sie,si y>e i>ie ^czlowiek>ludzie
            ^dziecko>dzieci ^rok>lata ^oko>oczy ^ucho>uszy ^reka>rece ^pies>psy ^dzien>dni
            w>wy,wie b>by,bie p>py,pie ^okrag>okregi ^krag>kregi""",
        attested="(y|i|e|eta|ona)$",
    ),
    "ru": Rules(
        ands="и",
        endings=""">ы,а к>ки г>ги,га х>хи ж>жи ч>чи ш>ши щ>щи ь>и,я й>и а>ы ка>ки га>ги ха>хи жа>жи
            ча>чи ша>ши ща>щи я>и о>а ко>ка,ки е>я,а це>ца ок>ки,оки ек>ки,еки ец>цы,ецы енок>ята
            онок>ата,онки ый>ые ий>ие,ии ой>ые,ие,ои ая>ые,ие,аи яя>ие ое>ые,ие ее>ие ы> и>
            анин>ане янин>яне
            ^человек>люди ^ребенок>дети ^ухо>уши ^цветок>цветы,цветки""",
        attested="(ы|и|ья|ята|ата|ена|еса)$",
    ),
    "ja": Rules(
        ands="と あんど",
        folding=HIRAGANA,
        rewrites=(
            *(("ゔ" + small, b) for small, b in zip("ぁぃぇぉ", "ばびべぼ", strict=True)),
            ("ゔ", "ぶ"),
            ("ぢ", "じ"),
            ("づ", "ず"),
            # A long word is written with or without its last long vowel: コンピュータ(ー).
            ("(?<=[^ ]{4})ー(?![^ ])", ""),
            *_long_vowels(),
        ),
    ),
    "zh": Rules(ands="和 与"),
}
