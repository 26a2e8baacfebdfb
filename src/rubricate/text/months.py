"""The names of the months and of "now", as people write them inside dates."""

# January to December, with a bar between months. Slavic names stand in the nominative, genitive and locative.
_NAMES = {
    "en": "january jan|february feb febuary feburary|march mar|april apr|may|june jun|july jul|august aug|"
    "september sep sept|october oct|november nov|december dec",
    "uk": "січень січня січні січ|лютий лютого лютому лют|березень березня березні бер|квітень квітня квітні квіт|"
    "травень травня травні трав|червень червня червні черв|липень липня липні лип|серпень серпня серпні серп|"
    "вересень вересня вересні вер|жовтень жовтня жовтні жовт|листопад листопада листопаді лист|"
    "грудень грудня грудні груд",
    "ru": "январь января январе янв|февраль февраля феврале фев февр|март марта марте мар|апрель апреля апреле апр|"
    "май мая мае|июнь июня июне июн|июль июля июле июл|август августа августе авг|"
    "сентябрь сентября сентябре сен сент|октябрь октября октябре окт|ноябрь ноября ноябре ноя нояб|"
    "декабрь декабря декабре дек",
    "de": "januar jänner|februar|märz mär mrz|april|mai|juni|juli|august|september|oktober okt|november|dezember dez",
    "fr": "janvier janv|février fevrier févr fév|mars|avril avr|mai|juin|juillet juil|août aout|septembre|octobre|"
    "novembre|décembre decembre déc",
    "es": "enero ene|febrero|marzo|abril abr|mayo|junio|julio|agosto|septiembre setiembre|octubre|noviembre|"
    "diciembre dic",
    "it": "gennaio|febbraio|marzo|aprile|maggio|giugno giu|luglio lug|agosto|settembre sett|ottobre ott|novembre|"
    "dicembre",
    "pt": "janeiro|fevereiro fev|março|abril|maio|junho|julho|agosto|setembro|outubro|novembro|dezembro",
    "nl": "januari|februari|maart mrt|april|mei|juni|juli|augustus|september|oktober|november|december",
    "sv": "januari|februari|mars marts|april|maj|juni|juli|augusti|september|oktober|november|december desember",
    "pl": "styczeń stycznia|luty lutego|marzec marca|kwiecień kwietnia|maj maja|czerwiec czerwca|lipiec lipca|"
    "sierpień sierpnia|wrzesień września|październik października|listopad listopada|grudzień grudnia",
}

MONTHS = {
    name: number
    for names in _NAMES.values()
    for number, spellings in enumerate(names.split("|"), 1)
    for name in spellings.split()
}

NOW = (
    r"(?:(?:till?|until|up\s?to|to)[\s-]*(?:to[\s-]*)?(?:the\s)?(?:date|now|today|present|day)"
    r"|present(?:ly|e|\sday|\sdate)?|current(?:ly)?|now|today|on-?going|continu(?:e[sd]?|ing)|pursuing|in\sprogress"
    r"|still(?:\sworking)?|onwards?|heute|aujourd['’]hui|présent|actual(?:idad|mente)?|atual(?:mente)?|oggi|heden"
    r"|obecnie|дотепер|донині|нині|зараз|теперішній\sчас|сейчас|настоящее\sвремя|н\.\s?в\.?)"
)
"""A pattern for the open end of a period."""
