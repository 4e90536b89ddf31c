def short(reply, scenario):
    return len(reply.text) < 2000
